"""The web server, the workers and the scheduler, each alone or all under one supervisor."""
