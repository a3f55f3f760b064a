"""Mail that comes in: who sent it, whether a person did, and which of its words are their own."""
