"""What spans the apps: signing up, addresses, password resets, data export and deleting an account."""
