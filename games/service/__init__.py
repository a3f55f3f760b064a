"""What every app of the service shares: errors, paging, limits, queueing and the sweep."""
