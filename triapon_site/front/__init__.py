"""The web server. An event loop waits on clients, so that Django's few threads never do."""
