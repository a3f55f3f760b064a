from django.db import models
from django.utils import timezone

from games.players.models import Player


class Club(models.Model):
    name = models.CharField(max_length=80)
    slug = models.SlugField(max_length=40, unique=True)
    open = models.BooleanField(default=False, help_text="Anyone may join, without an organiser's consent.")
    private = models.BooleanField(default=False, help_text="It shows outsiders nothing.")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Membership(models.Model):
    class Role(models.TextChoices):
        MEMBER = "member"
        ORGANISER = "organiser"

    class State(models.TextChoices):
        ASKED = "asked"
        INVITED = "invited"
        ACTIVE = "active"

    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="memberships")
    role = models.CharField(max_length=9, choices=Role, default=Role.MEMBER)
    state = models.CharField(max_length=7, choices=State, default=State.ACTIVE)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return f"{self.player_id} in {self.club_id}"
