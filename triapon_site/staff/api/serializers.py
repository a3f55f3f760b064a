from typing import Any

from rest_framework import serializers

from games.engine import COLOURS
from games.play.api.serializers.chat import MessageSerializer
from games.players.models import Report, StaffAction
from games.service.api.fields import Choice
from games.service.api.paging import PageQuery
from triapon_site.staff import actions


class ReasonSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=actions.MAX_REASON_LENGTH, default="", allow_blank=True)


class PenaltySerializer(ReasonSerializer):
    report = serializers.IntegerField(
        default=None, allow_null=True, min_value=1, max_value=2**53, help_text="The report that this upholds."
    )


class MuteSerializer(PenaltySerializer):
    until = serializers.DateTimeField()


class PauseSerializer(ReasonSerializer):
    until = serializers.DateTimeField()


class StaffTimeSerializer(ReasonSerializer):
    seconds = serializers.IntegerField(min_value=1, max_value=int(actions.MOST_TIME.total_seconds()))
    colour = Choice(
        [colour.letter for colour in COLOURS],
        default=None,
        allow_null=True,
        help_text="Left out, the one to move.",
    )


class AccountEditSerializer(ReasonSerializer):
    time_zone = serializers.CharField(max_length=64)
    language = serializers.CharField(max_length=35)
    display_name = serializers.CharField(max_length=200, allow_blank=True)


class StaffPlayerSerializer(serializers.Serializer[Any]):
    username = serializers.CharField()
    display_name = serializers.CharField()
    time_zone = serializers.CharField()
    language = serializers.CharField()
    banned = serializers.BooleanField(source="is_banned")
    muted_until = serializers.DateTimeField(source="muted_now_until", allow_null=True)
    paused = serializers.BooleanField(source="is_paused", help_text="By the staff.")
    on_vacation_until = serializers.DateTimeField(source="away_until", allow_null=True)


class ReportQuery(PageQuery):
    status = Choice(Report.Status.values, default=Report.Status.OPEN)


class StaffReportSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    status = serializers.ChoiceField(Report.Status.values)
    reporter = serializers.CharField(source="reporter.username")
    player = serializers.CharField(source="reported.username")
    reason = serializers.CharField()
    text = serializers.CharField()
    game = serializers.CharField(source="game_id")
    message = serializers.IntegerField(source="message_id", allow_null=True)
    at = serializers.DateTimeField()


class StaffMessageSerializer(MessageSerializer):
    game = serializers.CharField(source="game_id")
    hidden = serializers.BooleanField(source="is_hidden")


class ReportWithChatSerializer(StaffReportSerializer):
    chat = StaffMessageSerializer(many=True)


class SignUpInvitationSerializer(serializers.Serializer[Any]):
    invitation = serializers.CharField(help_text="For `POST /players`.")
    url = serializers.CharField()


class LogQuery(PageQuery):
    player = serializers.CharField(max_length=100, required=False)


class StaffActionSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    at = serializers.DateTimeField()
    staff = serializers.CharField(source="staff.username", allow_null=True)
    kind = serializers.ChoiceField(StaffAction.Kind.values)
    player = serializers.CharField(source="player.username", allow_null=True)
    game = serializers.CharField(source="game_id")
    report = serializers.IntegerField(source="report_id", allow_null=True)
    reason = serializers.CharField()
    details = serializers.DictField()
