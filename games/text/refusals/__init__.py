"""What a `Problem` says, a file a topic. As an API's `detail`, each begins small and has no full stop."""
