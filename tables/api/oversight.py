"""The routes of the inbox: calls, alerts, approvals and findings. And the troubles."""

from functools import partial, update_wrapper

from tables import troubles
from tables.actions import oversight
from tables.actor import Actor
from tables.api.fields import Text
from tables.api.lists import Listing
from tables.api.money import WITH_THE_CAGE
from tables.api.play import TABLE
from tables.api.routes import Act, do_held
from tables.selectors.inbox import inbox
from tables.selectors.paging import Page, cut_list
from tables.selectors.troubles import past_troubles

grant_approval = update_wrapper(partial(oversight.grant_approval, do=do_held), oversight.grant_approval)


def standing_troubles(*, by: Actor, page: Page | None = None) -> list[troubles.Standing]:
    """What is wrong with the installation now, oldest first. Each ends by itself when its cause is gone."""
    return cut_list(troubles.standing(), page, lambda trouble: (trouble.began_at, trouble.key))


OVERSIGHT = [
    Listing("troubles", standing_troubles, troubles.READERS),
    Listing("troubles/past", past_troubles, troubles.READERS),
    Listing("inbox", inbox, WITH_THE_CAGE),
    Act("call_pit_boss", f"{TABLE}/calls", oversight.call_pit_boss, reason=Text(required=False)),
    Act("answer_alert", "alerts/<n:alert>/answer", oversight.answer_alert, note=Text(required=False)),
    Act("grant_approval", "approvals/<n:approval>/grant", grant_approval, note=Text(required=False)),
    Act("decline_approval", "approvals/<n:approval>/decline", oversight.decline_approval, note=Text(required=False)),
    Act("write_finding", "exceptions/<n:exception>/findings", oversight.write_finding, text=Text(2000)),
]
