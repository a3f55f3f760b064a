"""What players are told when the staff act."""

from games.text.sentences import Wording

TITLE = Wording("staff.told.title", "From the site’s staff")
REASON = Wording("staff.told.reason", "The reason given: %(reason)s")
MESSAGE_HIDDEN = Wording("staff.told.hidden", "A moderator has hidden one of your chat messages.")
MUTED = Wording("staff.told.muted", "You can play on, but cannot chat until %(until)s.")
UNMUTED = Wording("staff.told.unmuted", "You can chat again.")
UNBANNED = Wording("staff.told.unbanned", "Your ban is lifted, and you can sign in again.")
PAUSED = Wording(
    "staff.told.paused",
    "Your clocks are paused until %(until)s, except in tournaments that allow no vacation. "
    "This costs you no vacation time. You can come back sooner in your settings.",
)
RESUMED = Wording("staff.told.resumed", "Your pause is over, and your clocks run again.")
TIME_ADDED = Wording("staff.told.time_added", "%(colour)s’s clock in game %(game)s was given %(time)s.")
ACCOUNT_EDITED = Wording(
    "staff.told.account_edited", "Your time zone, language or display name was changed: see your settings."
)
REPORTS_WAIT = Wording("staff.told.reports", "A new report waits for a moderator.")
SEAT_BANNED = Wording("staff.told.seat_banned", "A moderator has banned %(who)s.")

# The staff's log, by `StaffAction.Kind`.
LOGGED = {
    "hide_message": Wording("staff.log.hide_message", "%(staff)s hid a message by %(name)s."),
    "show_message": Wording("staff.log.show_message", "%(staff)s showed a message by %(name)s again."),
    "mute": Wording("staff.log.mute", "%(staff)s muted %(name)s until %(until)s."),
    "unmute": Wording("staff.log.unmute", "%(staff)s let %(name)s chat again."),
    "ban": Wording("staff.log.ban", "%(staff)s banned %(name)s."),
    "unban": Wording("staff.log.unban", "%(staff)s lifted the ban on %(name)s."),
    "uphold": Wording("staff.log.uphold", "%(staff)s upheld a report about %(name)s."),
    "dismiss": Wording("staff.log.dismiss", "%(staff)s dismissed a report about %(name)s."),
    "pause": Wording("staff.log.pause", "%(staff)s paused the clocks of %(name)s until %(until)s."),
    "resume": Wording("staff.log.resume", "%(staff)s ended the pause of %(name)s."),
    "add_time": Wording("staff.log.add_time", "%(staff)s gave %(name)s %(time)s in game %(game)s."),
    "abort": Wording("staff.log.abort", "%(staff)s aborted game %(game)s."),
    "edit_account": Wording(
        "staff.log.edit_account", "%(staff)s changed the settings of %(name)s: %(values)s."
    ),
    "invite": Wording("staff.log.invite", "%(staff)s made a link for signing up."),
}
