"""What the staff are refused, and what their decisions refuse to players."""

from games.text import Wording

NOT_STAFF = Wording("staff.not_staff", "only the site’s moderators may do this")
NO_SUCH_REPORT = Wording("staff.no_such_report", "there is no such report")
NO_SUCH_MESSAGE = Wording("staff.no_such_message", "there is no such message")
OTHER_REPORT = Wording("staff.other_report", "that report is about somebody else")
OWN_CASE = Wording("staff.own_case", "this concerns you, so another moderator has to decide it")
IS_STAFF = Wording("staff.is_staff", "%(name)s is on the staff: only an administrator may do this")
BAD_END = Wording("staff.bad_end", "the end must be in the future, and at most %(most)s from now")
NO_CLOCK = Wording("staff.no_clock", "%(colour)s has no clock in this game")
GAME_OVER = Wording("staff.game_over", "this game is over")

MUTED = Wording("staff.muted", "a moderator has muted you until %(until)s")
BANNED = Wording("staff.banned", "a moderator has banned this account")
NOT_BANNED = Wording("staff.not_banned", "this account is not banned: sign in, and go to your settings")
BANNED_BECAUSE = Wording("staff.banned.reason", "a moderator has banned this account: %(reason)s")
