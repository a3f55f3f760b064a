"""The service's speed and memory, on PostgreSQL and Redis over HTTP. docs/performance.md has the figures."""
