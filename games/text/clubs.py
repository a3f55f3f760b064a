"""What the pages, the mail and the API all say of clubs."""

from games.text.sentences import Wording

# By `member_list.Verdict`.
VERDICTS = {
    "invite": Wording("club.verdict.invite", "Gets an invitation."),
    "member": Wording("club.verdict.member", "Is a member already."),
    "repeat": Wording(
        "club.verdict.repeat", "An earlier line has this address. Give a second person the club's link."
    ),
    # One wording for every cause, so that it tells nothing of the address's owner.
    "not_again": Wording(
        "club.verdict.not_again", "Has had an invitation already, or wants none. Give them the club's link."
    ),
    "later": Wording(
        "club.verdict.later", "Your invitations for today are used up. Send the list again tomorrow."
    ),
}
UNKNOWN_LANGUAGE = Wording(
    "club.list.unknown_language", "The site does not have the language %(text)s, so yours is used."
)
UNKNOWN_ZONE = Wording("club.list.unknown_zone", "The time zone %(text)s is unknown, so the club's is used.")

DECLINED = Wording("club.declined", "You have declined the invitation.")
CONFIRMED = Wording("club.confirmed", "You have confirmed the game, and it counts for the club.")
REJECTED = Wording("club.rejected", "The game has been removed.")
ENTERED = Wording("club.entered", "You have entered. We tell you when your games begin.")
NOTHING_CHANGED = Wording("club.nothing_changed", "Nothing has been changed.")
PUZZLE_TITLE = Wording("club.puzzle_title", "Puzzle of the week at %(club)s")
