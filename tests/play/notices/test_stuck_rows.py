from datetime import timedelta

from django.utils import timezone

from games.notifications.delivery import upkeep
from games.notifications.models import Delivery, Notice
from tests.support.locks import locked  # noqa: F401


def test_a_locked_notice_or_delivery_holds_up_no_other(locked, begin, play, post, ada, ben):  # noqa: F811
    first, second = begin(), begin()
    stuck = Delivery.objects.get(notice__topic=first.rpartition("/")[2])
    play(second, "a1", "b1", "b2")
    lapsed = Notice.objects.filter(is_new=True).earliest("pk")
    with locked(Delivery, stuck.pk), locked(Notice, lapsed.pk):
        post.wait(seconds=60)
        assert second.rpartition("/")[2] in post.one(ada)["Subject"]
    post.wait(seconds=30)
    assert first.rpartition("/")[2] in post.one(ada)["Subject"]
    Notice.objects.update(created_at=timezone.now() - timedelta(days=61))
    with locked(Notice, lapsed.pk):
        upkeep.prune()
    assert list(Notice.objects.all()) == [lapsed]
