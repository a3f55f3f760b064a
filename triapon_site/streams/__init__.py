"""Server-sent events. A view opens a stream, and one thread in each web process keeps all of them current."""
