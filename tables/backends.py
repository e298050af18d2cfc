"""Django's way in to the sign-in action, so that every password is counted and recorded."""

from typing import Any

from django.contrib.auth.backends import BaseBackend
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from tables.actions.access import sign_in
from tables.browsers import browser_of
from tables.errors import Denied
from tables.journal import sql
from tables.models import Staff


class StaffBackend(BaseBackend):
    def authenticate(self, request: HttpRequest | None, username: str = "", password: str = "", **_: Any) -> Staff:
        try:
            return sign_in(username=username, password=password, browser=browser_of(request) if request else None)
        except Denied as denied:
            # The sign-in form shows this as it stands, which is how a person learns that they are locked out.
            raise ValidationError(denied.message, code=denied.code) from None

    def get_user(self, user_id: int) -> Staff | None:
        return next((person for person in sql.select(Staff, "id", user_id) if person.is_active), None)
