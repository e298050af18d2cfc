"""Adds two routes to the site: an empty DRF view, which is the baseline, and one that names its process."""

import os

from django.http import HttpResponse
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
urls.urlpatterns.append(path("process", public(lambda _: HttpResponse(os.getpid()))))
