"""A service's refusal, for a page that shows it in place."""

from rest_framework.exceptions import ValidationError

from games.engine import RulesError
from games.service.api.handler import as_problem
from games.service.problems import Problem

# What a form's handler catches, to show the form again with the reason.
REFUSALS = (Problem, RulesError, ValidationError)


def message_and_status(error: Exception) -> tuple[str, int]:
    """One of REFUSALS as a sentence and a status. A form's 401 would call for an HTTP challenge."""
    problem = as_problem(error)
    assert problem is not None
    return problem.for_players(), 400 if problem.status == 401 else problem.status
