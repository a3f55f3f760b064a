from drf_spectacular.utils import OpenApiCallback, OpenApiResponse, extend_schema
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.notifications import endpoints, inbox
from games.notifications.api import serializers
from games.notifications.channels import push
from games.notifications.mail import addresses
from games.notifications.preferences import change_preferences, preferences_of
from games.players.authentication import signed_in
from games.service.api.paging import PageQuery, page_serializer, paged
from games.service.api.parsing import body_of, query_of

_WEBHOOK_CALL = OpenApiCallback(
    "notice",
    "{$request.body#/url}",
    extend_schema(
        summary="A notice",
        description="Signed as Standard Webhooks: `webhook-id`, `webhook-timestamp` and `webhook-signature`.",
        request=serializers.WebhookEventSerializer,
        responses={
            "2XX": OpenApiResponse(description="Taken. After anything else it is sent again"),
            410: OpenApiResponse(description="Switches the webhook off"),
        },
    ),
)


class PreferencesView(APIView):
    @extend_schema(
        summary="What you are told of, where and when", responses=serializers.PreferencesSerializer
    )
    def get(self, request: Request) -> Response:
        return Response(serializers.PreferencesSerializer(preferences_of(signed_in(request))).data)

    @extend_schema(
        summary="Change what you are told of",
        request=serializers.PreferencesSerializer,
        responses=serializers.PreferencesSerializer,
    )
    def patch(self, request: Request) -> Response:
        changes = body_of(request, serializers.PreferencesSerializer, partial=True)
        preferences = change_preferences(player=signed_in(request), changes=changes)
        return Response(serializers.PreferencesSerializer(preferences).data)


class ResumeView(APIView):
    @extend_schema(summary="Try a suspended address again", request=None, responses={204: None})
    def post(self, request: Request) -> Response:
        addresses.resume(signed_in(request))
        return Response(status=204)


class TrialView(APIView):
    @extend_schema(summary="Send a test to your webhooks and browsers", request=None, responses={202: None})
    def post(self, request: Request) -> Response:
        endpoints.send_test(signed_in(request))
        return Response(status=202)


class InboxView(APIView):
    @extend_schema(
        summary="Your notices, newest first",
        parameters=[serializers.InboxQuery, PageQuery],
        responses=page_serializer(serializers.NoticeSerializer),
    )
    def get(self, request: Request) -> Response:
        select = inbox.unread if query_of(request, serializers.InboxQuery)["unread"] else inbox.entries
        response = paged(request, select(signed_in(request)), inbox.ORDER, lambda notice: notice)
        # The whole page at once, so that its queries do not grow with it.
        entries = inbox.render(response.data["results"])
        response.data["results"] = serializers.NoticeSerializer(entries, many=True).data
        return response


class ReadView(APIView):
    @extend_schema(
        summary="Mark notices as read; by default all",
        request=serializers.ReadSerializer,
        responses={204: None},
    )
    def post(self, request: Request) -> Response:
        inbox.mark_read(player=signed_in(request), **body_of(request, serializers.ReadSerializer))
        return Response(status=204)


class WebhooksView(APIView):
    @extend_schema(
        summary="Your webhooks",
        parameters=[PageQuery],
        responses=page_serializer(serializers.EndpointSerializer),
    )
    def get(self, request: Request) -> Response:
        webhooks = endpoints.webhooks_of(signed_in(request))
        return paged(request, webhooks, ["id"], serializers.EndpointSerializer().to_representation)

    @extend_schema(
        summary="Add a webhook",
        request=serializers.NewWebhookSerializer,
        responses={201: serializers.NewWebhookSerializer},
        callbacks=[_WEBHOOK_CALL],
    )
    def post(self, request: Request) -> Response:
        webhook = endpoints.add_webhook(
            player=signed_in(request), **body_of(request, serializers.NewWebhookSerializer)
        )
        return Response(serializers.NewWebhookSerializer(webhook).data, status=201)


class WebhookView(APIView):
    @extend_schema(summary="Remove a webhook", responses={204: None})
    def delete(self, request: Request, endpoint_id: int) -> Response:
        endpoints.remove(among=endpoints.webhooks_of(signed_in(request)), endpoint_id=endpoint_id)
        return Response(status=204)


class PushKeyView(APIView):
    permission_classes = [AllowAny]

    @extend_schema(summary="The key that a browser subscribes with", responses=serializers.PushKeySerializer)
    def get(self, request: Request) -> Response:
        return Response(serializers.PushKeySerializer({"key": push.public_key()}).data)


class SubscriptionsView(APIView):
    @extend_schema(
        summary="Your push subscriptions",
        parameters=[PageQuery],
        responses=page_serializer(serializers.EndpointSerializer),
    )
    def get(self, request: Request) -> Response:
        subscriptions = endpoints.subscriptions_of(signed_in(request))
        return paged(request, subscriptions, ["id"], serializers.EndpointSerializer().to_representation)

    @extend_schema(
        summary="Subscribe a browser",
        request=serializers.SubscriptionSerializer,
        responses={201: serializers.EndpointSerializer},
    )
    def post(self, request: Request) -> Response:
        body = body_of(request, serializers.SubscriptionSerializer)
        subscription = endpoints.subscribe(player=signed_in(request), url=body["endpoint"], **body["keys"])
        return Response(serializers.EndpointSerializer(subscription).data, status=201)


class SubscriptionView(APIView):
    @extend_schema(summary="Unsubscribe a browser", responses={204: None})
    def delete(self, request: Request, endpoint_id: int) -> Response:
        endpoints.remove(among=endpoints.subscriptions_of(signed_in(request)), endpoint_id=endpoint_id)
        return Response(status=204)
