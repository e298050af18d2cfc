"""The pages for devices and API tokens, each with a secret that is shown once."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.admin.pages import ActionAdmin, Ending, RowForm, Secret
from casino.admin.sites import site
from casino.web.choices import RowChoice
from tables import clock, wall_clock
from tables.actions import access
from tables.actions.service_tokens import SYSTEM_ROLES, issue_service_token
from tables.actor import Actor, Role
from tables.models import Casino, Device, Staff, Table, Token
from tables.selectors.service_tokens import state_of


class DeviceForm(RowForm):
    shows_secret = True
    table = RowChoice(Table.objects.filter(retired=False))

    class Meta:
        model = Device
        fields = ["name", "kind", "table"]

    def act(self, by: Actor) -> Secret:
        device, code = access.add_device(by=by, **self.changes())
        if device.kind == Device.Kind.TABLET:
            where = "Open /tablet on it and key this code"
        else:
            where = "Pair it with this code"
        life = f"It works once, for {access.CODE_LIFE.seconds // 60} minutes, and is not shown again."
        return Secret(f"Pair {device.name} with {device.table.code}", code, f"{where}. {life}")


@admin.register(Device, site=site)
class DeviceAdmin(ActionAdmin):
    action_form_class = DeviceForm
    editable = False
    list_display = ["name", "kind", "table", "state"]
    list_select_related = ["table"]
    list_filter = ["kind", "revoked"]
    search_fields = ["name", "table__code"]
    ordering = ["revoked"]
    named_by = "table__code"
    ending = Ending(
        "revoke",
        access.revoke_device,
        "It is shut out at once, with everyone signed in at it. To use it again, add it.",
    )

    def state(self, device: Device) -> str:
        if device.revoked:
            return "Revoked"
        if device.secret:
            return "Paired"
        if device.code_expires > clock.now():
            return "Waiting for its code"
        return "Its code ran out: add it again"

    def may_end(self, row: Device) -> bool:
        return not row.revoked

    def about(self, request: HttpRequest, row: Device) -> dict[str, Any]:
        return {"facts": {"Kind": row.get_kind_display(), "Table": row.table, "State": self.state(row)}}


class TokenForm(RowForm):
    SECTIONS = {"For another system": ["system", "role", "expires"], "Or for a person": ["staff"]}
    shows_secret = True

    system = forms.CharField(
        max_length=40,
        required=False,
        help_text="Its name, such as Loyalty. The same name again gives it a second token, to replace the first.",
    )
    role = forms.ChoiceField(
        label="Role",
        choices=[(role.value, role.label) for role in SYSTEM_ROLES],
        required=False,
        help_text="An observer only reads. In no role does a system sign, or give anyone access.",
    )
    expires = forms.DateField(
        label="Valid until",
        required=False,
        input_formats=["%Y-%m-%d"],
        help_text="The last gaming day on which it works. Leave it empty for a token that never expires.",
    )
    staff = RowChoice(
        Staff.people.filter(is_active=True),
        label="For",
        required=False,
        help_text="A program with the token acts as this person, until they leave or change role.",
    )

    class Meta:
        model = Token
        fields = ["staff"]

    def clean(self) -> None:
        typed = self.cleaned_data
        if not self.errors and bool(typed["system"]) == bool(typed["staff"]):
            self.add_error("system", "Name a system or choose a person, but not both.")
        elif typed.get("staff") and typed.get("expires"):
            self.add_error("expires", "Only a system's token expires.")

    def act(self, by: Actor) -> Secret:
        typed = self.cleaned_data
        if typed["staff"]:
            token, secret = access.issue_token(by=by, staff=typed["staff"])
        else:
            token, secret = issue_service_token(
                by=by, system=typed["system"], role=typed["role"], expires=typed["expires"]
            )
        advice = "Copy it now: it is not shown again. A program sends it as Authorization: Bearer TOKEN."
        return Secret(f"{token}, for {token.staff}", secret, advice)


@admin.register(Token, site=site)
class TokenAdmin(ActionAdmin):
    action_form_class = TokenForm
    editable = False
    list_display = ["__str__", "holder", "acts_as", "use", "issued", "until", "last_used", "state"]
    list_filter = ["revoked"]
    search_fields = ["staff__name"]
    ending = Ending("revoke", access.revoke_token, "Whatever uses this token is shut out at once.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Token]:
        """A system's expired token stays, since it may be why that system has stopped."""
        tokens = Token.objects.exclude(role="", expires__lte=clock.now())
        return tokens.select_related("staff", "device").order_by("-id")

    @admin.display(description="For", ordering="staff__name")
    def holder(self, token: Token) -> str:
        return token.staff.name

    @admin.display(description="Role")
    def acts_as(self, token: Token) -> str:
        return Role(token.role or token.staff.role).label

    def use(self, token: Token) -> str:
        return f"Signed in at {token.device}" if token.device else "API"

    def issued(self, token: Token) -> str:
        return _written(token.issued_at)

    @admin.display(description="Expires")
    def until(self, token: Token) -> str:
        return _written(token.expires) if token.expires else "Never"

    def last_used(self, token: Token) -> str:
        if token.used_at:
            return _written(token.used_at)
        return "Never" if token.role else "Not kept"

    def state(self, token: Token) -> str:
        return state_of(token).capitalize()

    def may_end(self, row: Token) -> bool:
        return not row.revoked

    def about(self, request: HttpRequest, row: Token) -> dict[str, Any]:
        facts = {
            "For": row.staff,
            "Role": self.acts_as(row),
            "Use": self.use(row),
            "Issued": self.issued(row),
            "Expires": self.until(row),
            "Last used": self.last_used(row),
            "State": self.state(row),
        }
        return {"facts": facts}


def _written(moment: datetime) -> str:
    return wall_clock.written(moment, ZoneInfo(Casino.objects.get().time_zone))
