"""The routes that read what has been set up."""

from tables.actor import Role
from tables.api.lists import Listing
from tables.api.play import TABLE
from tables.api.routes import Read
from tables.permissions import OVERSEEING
from tables.selectors import setup

READERS = (*OVERSEEING, Role.ADMIN)

SETUP_READS = [
    Listing("staff", setup.list_staff, READERS),
    Read("staff/<n:staff>", setup.read_staff, READERS),
    Listing("pits", setup.list_pits, READERS),
    Read("pits/<n:pit>", setup.read_pit, READERS),
    Listing("rule-sets", setup.list_rule_sets, READERS),
    Read("rule-sets/<n:rule_set>", setup.read_rule_set, READERS),
    Listing("devices", setup.list_devices, READERS),
    Read("devices/<n:device>", setup.read_device, READERS),
    Read("settings", setup.read_settings, READERS),
    Read(f"{TABLE}/settings", setup.read_table_settings, READERS),
]
