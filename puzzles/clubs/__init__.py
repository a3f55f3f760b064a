"""A club's puzzle of the week."""
