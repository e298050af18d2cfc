"""The pages for staff, with their licences and secrets."""

from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse

from casino.admin.pages import ActionAdmin, Ending, RowForm
from casino.admin.sites import site
from payouts import GAMES
from tables import clock
from tables.actions import people
from tables.actor import Actor, Role
from tables.browsers import keep_session
from tables.models import Dealer, Staff, Table
from tables.models.people import game_key
from tables.names import number_key

LICENCE = ("licence", "expires", "games")


class StaffForm(RowForm):
    SECTIONS = {
        "The person": ["name", "username", "badge", "role", "is_active"],
        "Signing in": ["pin", "password"],
        "A dealer's licence": LICENCE,
    }

    pin = forms.CharField(
        label="New PIN",
        required=False,
        widget=forms.PasswordInput({"autocomplete": "new-password", "inputmode": "numeric"}),
        help_text="4 to 12 digits, for tablets and second signatures. A new one signs them out of tablets.",
    )
    password = forms.CharField(
        label="New password",
        required=False,
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="10 characters or more, for the pages. A new one ends their sessions and API tokens.",
    )
    licence = forms.CharField(label="Licence number", max_length=40, required=False)
    expires = forms.DateField(label="Valid until", required=False, input_formats=["%Y-%m-%d"])
    games = forms.MultipleChoiceField(required=False, widget=forms.CheckboxSelectMultiple)

    class Meta:
        model = Staff
        fields = people.STAFF_DETAILS
        help_texts = {
            "role": "A new role ends their sign-ins, sessions and tokens for good.",
            "is_active": "A leaver is shut out at once, and taken off their table even in mid-round.",
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        dealer = Dealer.objects.filter(pk=self.instance.pk).first()
        held = dealer.games if dealer else []
        names = [*held, *Table.objects.values_list("game", flat=True), *(game.title for game in GAMES.values())]
        games = {game_key(name): name for name in names}
        field = self.fields["games"]
        assert isinstance(field, forms.MultipleChoiceField)
        field.choices = [(name, name) for name in sorted(games.values())]
        for name in LICENCE:
            self.fields[name].show_hidden_initial = not self.adding
        self.dealer = dealer
        if dealer:
            self.initial.update(licence=dealer.licence, expires=dealer.expires)
            self.initial["games"] = [games[game_key(name)] for name in held]

    def clean(self) -> None:
        super().clean()
        self.licensing = any(name in self.changed_data for name in LICENCE)
        if self.licensing and self.cleaned_data.get("role") != Role.DEALER:
            self.add_error("role", "Only a dealer holds a licence here.")
        elif self.licensing and "expires" not in self.errors and not self.cleaned_data["expires"]:
            self.add_error("expires", "Give the licence's last day.")

    def act(self, by: Actor) -> Staff:
        typed = self.cleaned_data
        staff = people.save_staff(
            self.instance.pk, by=by, pin=typed["pin"], password=typed["password"], **self.changes()
        )
        if self.licensing:
            licence = {name: self._licence_field(name) for name in LICENCE}
            people.license_dealer(staff.pk, by=replace(by, key=None), **licence)  # saving them has used the key
        return staff

    def _licence_field(self, name: str) -> Any:
        """What was not edited stays as it is now, which may be newer than the page."""
        if self.dealer and not self.changed(name):
            return getattr(self.dealer, name)
        return self.cleaned_data[name]


@admin.register(Staff, site=site)
class StaffAdmin(ActionAdmin):
    action_form_class = StaffForm
    named_by = "name"
    list_display = ["name", "role", "username", "badge", "licensed_until", "signs_in_with", "active"]
    list_filter = ["role", "is_active"]
    search_fields = ["name", "username", "badge"]
    ending = Ending(
        "erase",
        people.erase_staff,
        "Their name, user name, badge, licence number, PIN and password go for good. Records keep only their number.",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Staff]:
        return (
            Staff.people.exclude(username__startswith="erased:").select_related("dealer").prefetch_related("lockouts")
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Staff], search_term: str
    ) -> tuple[QuerySet[Staff], bool]:
        found, may_repeat = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(badge_key=number_key(search_term)), may_repeat

    def licensed_until(self, staff: Staff) -> str | None:
        return staff.dealer.expires.isoformat() if hasattr(staff, "dealer") else None

    def signs_in_with(self, staff: Staff) -> str:
        locked = [str(one) for one in staff.lockouts.all() if one.locked_until and one.locked_until > clock.now()]
        if locked:
            return f"Locked out: {', '.join(locked)}. A new one ends it"
        held = {"PIN": staff.pin, "password": staff.has_usable_password()}
        return " and ".join(name for name in held if held[name]) or "nothing yet"

    @admin.display(ordering="is_active")
    def active(self, staff: Staff) -> str:
        return "Yes" if staff.is_active else "No"

    def about(self, request: HttpRequest, row: Staff) -> dict[str, Any]:
        return {"facts": {"Number on the record": row.pk, "Signs in with": self.signs_in_with(row)}}

    def after(self, request: HttpRequest, saved: Staff) -> HttpResponse:
        keep_session(request, saved)
        return super().after(request, saved)
