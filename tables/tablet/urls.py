"""The tablet's addresses."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
