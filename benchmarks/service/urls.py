"""The site, and the baseline: a bare view that authenticates a token, locks a row and inserts one."""

from django.db import transaction
from django.urls import include, path
from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.play.models import Move
from games.players.models import Token


class BaselineView(APIView):
    def post(self, request: Request, id: str) -> Response:
        assert isinstance(request.auth, Token)
        with transaction.atomic():
            Token.objects.select_for_update().get(pk=request.auth.pk)
            Move.objects.create(
                game_id=id, ply=request.data["ply"], text=request.data["move"], at=timezone.now()
            )
        return Response({"ply": request.data["ply"]}, status=201)


urlpatterns = [
    path("api/v1/baseline/<id>/moves", BaselineView.as_view()),
    path("", include("triapon_site.urls")),
]
