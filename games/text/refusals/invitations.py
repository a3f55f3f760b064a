"""Why an address cannot be challenged, or a mail's link does nothing."""

from games.text.sentences import Wording

NEEDS_ADDRESS = Wording(
    "invitation.needs_address",
    "to invite somebody by mail, you need an account with a verified address of your own",
)
OWN_ADDRESS = Wording("invitation.own_address", "%(address)s is your own address")
RATED = Wording(
    "invitation.rated", "a game with somebody invited by mail cannot be rated: challenge them by name"
)
# One wording for every cause, so that it tells nothing of the address's owner.
NOT_AGAIN = Wording(
    "invitation.not_again",
    "%(address)s has had an invitation already, or wants none: send them a private link yourself",
)
TOO_MANY = Wording(
    "invitation.too_many",
    "you have sent today's %(most)s invitations by mail: send a private link, or wait until tomorrow",
)

LINK_ENDED = Wording("link.ended", "this link has ended with its turn or offer")
NO_REMATCH = Wording("link.no_rematch", "nobody has asked for a rematch")
