"""The pages for devices and API tokens, each with a secret that is shown once."""

from typing import Any
from zoneinfo import ZoneInfo

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from casino.admin.pages import ActionAdmin, Ending, RowForm, Secret
from casino.admin.sites import site
from casino.web.choices import RowChoice
from tables import clock, wall_clock
from tables.actions import access
from tables.actor import Actor
from tables.models import Casino, Device, Staff, Table, Token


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
    shows_secret = True
    staff = RowChoice(
        Staff.objects.filter(is_active=True), label="For", help_text="A program with the token acts as this person."
    )

    class Meta:
        model = Token
        fields = ["staff"]

    def act(self, by: Actor) -> Secret:
        token, secret = access.issue_token(by=by, **self.changes())
        advice = "Copy it now: it is not shown again. A program sends it as Authorization: Bearer TOKEN."
        return Secret(f"{token}, for {token.staff}", secret, advice)


@admin.register(Token, site=site)
class TokenAdmin(ActionAdmin):
    action_form_class = TokenForm
    editable = False
    list_display = ["__str__", "staff", "use", "issued", "state"]
    list_filter = ["revoked"]
    search_fields = ["staff__name"]
    ending = Ending("revoke", access.revoke_token, "Whatever uses this token is shut out at once.")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Token]:
        return Token.objects.exclude(expires__lte=clock.now()).select_related("staff", "device").order_by("-id")

    def use(self, token: Token) -> str:
        return f"Signed in at {token.device}" if token.device else "API"

    def issued(self, token: Token) -> str:
        return wall_clock.written(token.issued_at, ZoneInfo(Casino.objects.get().time_zone))

    def state(self, token: Token) -> str:
        if token.revoked or (token.device and token.device.revoked):
            return "Revoked"
        return "Valid"

    def may_end(self, row: Token) -> bool:
        return not row.revoked

    def about(self, request: HttpRequest, row: Token) -> dict[str, Any]:
        return {"facts": {"For": row.staff, "Use": self.use(row), "Issued": self.issued(row), "State": self.state(row)}}
