"""What clubs refuse: of their members, a member list, and a game from the wooden board."""

from games.text.sentences import Wording

NO_SUCH_CLUB = Wording("club.not_found", "there is no such club")
GUEST = Wording("club.guest", "clubs are for players with an account: sign up first")
MEMBERS_ONLY = Wording("club.members_only", "this is for the club's members")
ORGANISERS_ONLY = Wording("club.organisers_only", "only the club's organisers can do this")
NO_NAME = Wording("club.no_name", "a club needs a name")
SLUG_MALFORMED = Wording(
    "club.slug_malformed", "a club's short name has up to 40 letters from a to z, digits and hyphens"
)
SLUG_TAKEN = Wording("club.slug_taken", "the short name %(slug)s is taken")
OPEN_AND_PRIVATE = Wording("club.open_and_private", "a private club cannot be open to everybody")
HAS_TOURNAMENTS = Wording(
    "club.has_tournaments", "the club has a tournament that is not over: cancel it, or wait for its end"
)
FULL = Wording("club.full", "a club has at most %(most)s members")
REMOVED = Wording("club.removed", "an organiser has turned you away, and only an organiser can undo that")
LAST_ORGANISER = Wording(
    "club.last_organiser", "a club needs an organiser: name another first, or close the club"
)
NO_SUCH_MEMBER = Wording("club.no_such_member", "%(name)s is not a member of the club")
CANNOT_INVITE = Wording("club.cannot_invite", "%(name)s cannot be invited")
NOT_INVITED = Wording("club.not_invited", "this invitation no longer stands")
NO_SUCH_ANNOUNCEMENT = Wording("club.no_such_announcement", "there is no such announcement")
ACCEPT_OR_DECLINE = Wording(
    "club.accept_or_decline", "nothing was done: write “accept” or “decline” alone on the first line"
)

# Invitations

NO_SUCH_INVITATION = Wording(
    "club.no_such_invitation",
    "this invitation has been used or withdrawn, or has run out: ask an organiser for a new link",
)
SHARED_ADDRESS = Wording(
    "club.shared_address", "several accounts have this address: open the invitation's link, and sign in"
)
LIST_TOO_LARGE = Wording("club.list.too_large", "a member list has at most %(most)s bytes")
LIST_TOO_LONG = Wording("club.list.too_long", "a member list has at most %(most)s people")
LIST_IS_WORKBOOK = Wording("club.list.workbook", "this is a workbook: save the sheet as CSV")
LIST_NOT_CSV = Wording("club.list.not_csv", "line %(line)s cannot be read: is a quotation mark missing?")
LIST_NO_HEADER = Wording(
    "club.list.no_header",
    "no column of mail addresses was found: head the columns Name, Email, Language and Time zone",
)
LIST_EMPTY = Wording("club.list.empty", "the list has nobody on it")
NO_ADDRESS = Wording("club.list.no_address", "this row has no address")
TOO_MANY_CELLS = Wording(
    "club.list.too_many_cells", "this row has more cells than the header: put the name in quotation marks"
)

# The wooden board

NO_SUCH_BOARD_GAME = Wording("club.board.not_found", "there is no such game in this club")
NAME_PLAYER = Wording("club.board.name_player", "say who played %(colour)s")
AMBIGUOUS_NAME = Wording("club.board.ambiguous_name", "several members are called %(name)s: give a username")
THREE_PLAYERS = Wording("club.board.three_players", "a game has three different players")
NOT_YOURS = Wording("club.board.not_yours", "only a game's players and the club's organisers can do this")
OWN_REPORT = Wording("club.board.own_report", "another of its players or an organiser has to confirm it")
IS_CONFIRMED = Wording("club.board.is_confirmed", "only an organiser can remove a game that is confirmed")
CONFIRMED_MEANWHILE = Wording(
    "club.board.confirmed_meanwhile",
    "the game has been confirmed meanwhile: an organiser can remove it on its page",
)
NO_DATE = Wording("club.board.no_date", "say on which day the game was played")
DATE_UNREADABLE = Wording(
    "club.board.date_unreadable", "the record's date %(text)s is not year, month and day: give the date"
)
DATE_AHEAD = Wording("club.board.date_ahead", "the game's date has not come yet")
DATE_TOO_EARLY = Wording("club.board.date_too_early", "the game's date is before %(year)s")
NO_RESULT = Wording("club.board.no_result", "give the places, or a record whose moves end the game")
IMPOSSIBLE_PLACES = Wording(
    "club.board.impossible_places",
    "those places cannot be: after two firsts comes a third, and somebody is always first",
)
OTHER_RESULT = Wording(
    "club.board.other_result",
    "the places do not fit the moves, which give %(places)s to Red, Yellow and Blue",
)
NO_MOVES = Wording("club.board.no_moves", "the record has no moves: leave it out, and give the places")
HAS_CARETAKER = Wording(
    "club.board.has_caretaker", "a bot took a seat in this game, so it is not from a board"
)
IS_WAITING = Wording(
    "club.board.is_waiting", "the same game waits to be confirmed: enter a second one like it after that"
)
IS_STORED = Wording("club.board.is_stored", "the club has this game already")

NO_PUZZLE_LEFT = Wording("club.no_puzzle_left", "there is no puzzle that the club has not had")
