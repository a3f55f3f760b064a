from puzzles.admin import model_admin

__all__ = ["model_admin"]
