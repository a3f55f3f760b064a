"""What a token may not do."""

from games.text import Wording

EXPIRED = Wording("token.expired", "this token has expired: get a new one")
OUT_OF_SCOPE = Wording("token.out_of_scope", "this token may not do that: it needs the scope %(scopes)s")
NEEDS_ALL = Wording("token.needs_all", "only a token that is not limited to scopes may do that")
NO_SCOPES = Wording("token.no_scopes", "a token needs at least one of the scopes %(scopes)s")
EXPIRY_PAST = Wording("token.expiry_past", "a token's expiry must lie in the future")
WIDER = Wording("token.wider", "a token cannot make one with more scopes than its own: %(scopes)s")
OUTLIVES = Wording("token.outlives", "a token cannot make one that expires later than itself")
