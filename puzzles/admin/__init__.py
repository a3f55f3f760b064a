from puzzles.admin import model_admin, reports

__all__ = ["model_admin", "reports"]
