"""The Django application."""

from importlib import import_module

from django.apps import AppConfig


class CasinoConfig(AppConfig):
    name = "casino"

    def ready(self) -> None:
        import_module("casino.celery")  # so that a job queued anywhere is sent by this app
