"""What every route shares: reading requests, paging, errors, the schema."""
