"""Django's sessions in the database, read without building a query: a live page reads its own every second."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from tables.journal import sql


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, object]:
        for session in sql.select(Session, "session_key", self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        return super().load()  # which drops the key
