"""The routes of set-up and of signing in."""

from rest_framework.serializers import ChoiceField, DateField, ListField

from tables.access import PUBLIC
from tables.actions import access, clock, house, own_secrets, people
from tables.actions.service_tokens import SYSTEM_ROLES, issue_service_token
from tables.actor import Role
from tables.api.answers import SECRET
from tables.api.fields import Amount, Id, Rules, Seen, SideLimits, Text, fields_of, one_of
from tables.api.lists import Listing
from tables.api.play import TABLE
from tables.api.routes import Act, Read
from tables.models import Casino, Device, Staff, Table
from tables.selectors.people import caller
from tables.selectors.service_tokens import service_tokens

ACCESS = [
    Read("me", caller, (*Role, *Device.Kind)),
    Act(
        "add_device",
        "devices",
        access.add_device,
        answer=SECRET,
        table=one_of(Table),
        name=Text(60),
        kind=ChoiceField(Device.Kind.choices, required=False),
    ),
    Act("pair_device", "pairings", access.pair_device, answer=SECRET, roles=PUBLIC, pairing_code=Text(30)),
    Act("revoke_device", "devices/<n:device>/revoke", access.revoke_device),
    Act(
        "sign_in_at_tablet",
        "sign-ins",
        access.sign_in_at_tablet,
        answer=SECRET,
        roles=(Device.Kind.TABLET,),
        badge=Text(30),
        pin=Text(64),
    ),
    Act("change_pin", "me/pin", own_secrets.change_pin, old_pin=Text(64), pin=Text(64)),
    Act(
        "change_password",
        "me/password",
        own_secrets.change_password,
        old_password=Text(128, trim_whitespace=False),
        password=Text(128, trim_whitespace=False),
    ),
    Act("issue_token", "tokens", access.issue_token, answer=SECRET, staff=one_of(Staff)),
    Listing("service-tokens", service_tokens, (Role.ADMIN, Role.AUDITOR)),
    Act(
        "issue_service_token",
        "service-tokens",
        issue_service_token,
        answer=SECRET,
        system=Text(40),
        role=ChoiceField([(role.value, role.label) for role in SYSTEM_ROLES]),
        expires=DateField(required=False, allow_null=True, help_text="The last gaming day on which it works."),
    ),
    Act("revoke_token", "tokens/<n:token>/revoke", access.revoke_token),
]

SETUP = [
    Act(
        "change_settings",
        "settings",
        house.change_settings,
        chips=ListField(child=Amount(), required=False),
        notes=ListField(child=Amount(), required=False),
        shifts=ListField(child=Text(5), required=False),
        **fields_of(Casino, house.SETTINGS),
    ),
    Act("confirm_clock", "clock/confirm", clock.confirm_clock),
    Act("save_pit", "pits", house.save_pit, name=Text(60), pit=Id(required=False, help_text="The one to rename.")),
    Act("save_rule_set", "rule-sets", house.save_rule_set, name=Text(60), rules=Rules(), seen=Seen()),
    Act(
        "add_table",
        "tables",
        house.add_table,
        code=Text(12),
        side_limits=SideLimits(),
        **fields_of(Table, house.TABLE_SETTINGS),
    ),
    Act(
        "change_table",
        f"{TABLE}/settings",
        house.change_table,
        side_limits=SideLimits(),
        **fields_of(Table, house.TABLE_SETTINGS),
    ),
    Act(
        "save_staff",
        "staff",
        people.save_staff,
        staff=Id(required=False, help_text="The one to change."),
        password=Text(128, required=False, trim_whitespace=False),
        pin=Text(64, required=False),
        **fields_of(Staff, people.STAFF_DETAILS),
    ),
    Act(
        "license_dealer",
        "staff/<n:staff>/licence",
        people.license_dealer,
        expires=DateField(),
        games=ListField(child=Text(40), max_length=100),
        licence=Text(40, required=False),
    ),
    Act("erase_staff", "staff/<n:staff>/erase", people.erase_staff),
]
