"""The troubles that the person who reads a page is to see."""

from django.template import Context, Library

from tables import troubles

register = Library()


@register.simple_tag(takes_context=True)
def troubles_to_show(context: Context) -> list[troubles.Standing] | None:
    """None for a role that is shown none."""
    if getattr(context["request"].user, "role", None) not in troubles.READERS:
        return None
    return troubles.standing()
