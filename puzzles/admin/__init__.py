from puzzles.admin import listing

__all__ = ["listing"]
