"""The Django application."""

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class TablesConfig(AppConfig):
    name = "tables"
    verbose_name = "Set-up"

    def ready(self) -> None:
        from tables.journal import guards

        post_migrate.connect(guards.install_after_migrating, sender=self)
