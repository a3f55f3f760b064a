from drf_spectacular.utils import extend_schema
from rest_framework.permissions import AllowAny, IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.players import accounts, following, moderation, ratings, tokens
from games.players.api import serializers
from games.players.authentication import signed_in
from games.players.models import Token
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of, query_of
from games.service.limits import client_address
from games.service.problems import NotFound
from games.text.refusals import accounts as refusals


class ProfileView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="A player's public profile", responses=serializers.ProfileSerializer)
    def get(self, request: Request, name: str) -> Response:
        return Response(serializers.ProfileSerializer(accounts.find_player(name)).data)


class LeaderboardView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Rated players, by rating less twice its deviation",
        parameters=[serializers.LeaderboardQuery],
        responses=page_serializer(serializers.ProfileSerializer),
    )
    def get(self, request: Request) -> Response:
        profile = serializers.ProfileSerializer().to_representation
        return paged(
            request,
            ratings.leaderboard(programs=query_of(request, serializers.LeaderboardQuery)["programs"]),
            ratings.LEADERBOARD_ORDER,
            lambda standing: profile(standing.player),
        )


class LevelRatingsView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="The built-in bots' ratings among programs",
        responses=page_serializer(serializers.LevelRatingSerializer),
    )
    def get(self, request: Request) -> Response:
        levels = serializers.LevelRatingSerializer(ratings.level_ratings(), many=True)
        return Response({"results": levels.data, "next": None})


class FollowingView(APIView):
    @extend_schema(
        summary="Whom you follow, by name",
        parameters=[PageQuery],
        responses=page_serializer(serializers.ProfileSerializer),
    )
    def get(self, request: Request) -> Response:
        followed = following.followed_by(signed_in(request))
        return paged(request, followed, following.BY_NAME, serializers.ProfileSerializer().to_representation)


class FollowView(APIView):
    @extend_schema(summary="Follow a player, who is not told", request=None, responses={204: None})
    def post(self, request: Request, name: str) -> Response:
        following.follow(player=signed_in(request), other=accounts.find_player(name))
        return Response(status=204)

    @extend_schema(summary="Stop following a player", responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        following.unfollow(player=signed_in(request), other=accounts.find_player(name))
        return Response(status=204)


class TokensView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(
        summary="Get a token",
        request=serializers.SignInSerializer,
        responses={201: serializers.NewTokenSerializer},
        auth=[],
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, serializers.SignInSerializer)
        player = accounts.authenticate(
            username=body.pop("username"), password=body.pop("password"), address=client_address(request)
        )
        maker = request.auth if isinstance(request.auth, Token) else None
        token, secret = tokens.issue_token(player=player, maker=maker, **body)
        return Response(serializers.NewTokenSerializer(token, context={"secret": secret}).data, status=201)

    @extend_schema(
        summary="Your tokens", parameters=[PageQuery], responses=page_serializer(serializers.TokenSerializer)
    )
    def get(self, request: Request) -> Response:
        return paged(
            request, signed_in(request).tokens.all(), ["-id"], serializers.TokenSerializer().to_representation
        )


class TokenView(APIView):
    permission_classes = [IsAuthenticated]

    @extend_schema(summary="Revoke a token, by its id or as `current`", responses={204: None})
    def delete(self, request: Request, token_id: str) -> Response:
        if token_id == "current" and isinstance(request.auth, Token):
            token_id = str(request.auth.pk)
        if not (token_id.isascii() and token_id.isdigit()):
            raise NotFound(refusals.NO_SUCH_TOKEN)
        tokens.revoke_token(player=signed_in(request), token_id=int(token_id))
        return Response(status=204)


class BlocksView(APIView):
    @extend_schema(
        summary="Whom you block",
        parameters=[PageQuery],
        responses=page_serializer(serializers.BlockSerializer),
    )
    def get(self, request: Request) -> Response:
        blocks = signed_in(request).blocks.select_related("blocked")
        return paged(request, blocks, ["-id"], serializers.BlockSerializer().to_representation)


class BlockView(APIView):
    @extend_schema(summary="Block a player: no games with them, no chat", request=None, responses={204: None})
    def post(self, request: Request, name: str) -> Response:
        moderation.block(player=signed_in(request), other=accounts.find_player(name))
        return Response(status=204)

    @extend_schema(summary="Stop blocking a player", responses={204: None})
    def delete(self, request: Request, name: str) -> Response:
        moderation.unblock(player=signed_in(request), other=accounts.find_player(name))
        return Response(status=204)


class ReportsView(APIView):
    @extend_schema(
        summary="Report a player to the staff",
        request=serializers.NewReportSerializer,
        responses={201: serializers.ReportSerializer},
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, serializers.NewReportSerializer)
        other, game_id = accounts.find_player(body.pop("player")), body.pop("game")
        body["message_id"] = body.pop("message")
        report = moderation.report(player=signed_in(request), other=other, game_id=game_id, **body)
        return Response(serializers.ReportSerializer(report).data, status=201)
