"""The dashboard's addresses."""

from django.urls import path

from casino.dashboard.views import floor, front

urlpatterns = [
    path("", front.front, name="front"),
    path("start", front.start, name="start"),
    path("bar", front.bar, name="bar"),
    path("floor", floor.floor, name="floor"),
]
