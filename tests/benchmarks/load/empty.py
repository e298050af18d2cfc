"""Adds one route to the site: an empty DRF view, which is the baseline."""

from django.urls import path
from rest_framework.response import Response
from rest_framework.views import APIView

from casino import urls
from tables.access import public


class Empty(APIView):
    authentication_classes = permission_classes = ()

    def get(self, request):
        return Response({})

    post = get


urls.urlpatterns.insert(0, path("empty", public(Empty.as_view())))
