"""The routes for signing up, and for one's own account."""

from triapon_site.accounts.api.serializers import ResetRequestSerializer, SignUpSerializer  # noqa: F401
