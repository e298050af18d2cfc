"""The tablet's addresses."""

from django.urls import path

from tables.tablet import views

urlpatterns = [
    path("tablet", views.tablet, name="tablet"),
    path("tablet-worker.js", views.worker, name="tablet-worker"),
]
