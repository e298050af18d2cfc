"""The pages for rule sets: the form, the odds beside it, and the chart and sign to print."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern

from audit.odds import ask_for_changes
from casino.admin.pages import ActionAdmin, posted
from casino.admin.rule_form import RulesForm
from casino.admin.rule_odds import RuleOdds, edge_unknown, side_bet_edges
from casino.admin.sites import site
from payouts import GAMES
from payouts.presets import PRESETS
from tables.models import Job, RuleSet


@admin.register(RuleSet, site=site)
class RuleSetAdmin(ActionAdmin):
    named_by = "name"
    page_template = "casino/admin/rule_set.html"
    list_display = ["name", "version", "title", "house_edge", "side_bets"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[RuleSet]:
        return RuleSet.objects.filter(replaced_by=None).select_related("odds")

    def get_object(self, request: HttpRequest, object_id: object, from_field: object = None) -> RuleSet | None:
        """The list holds the newest versions, but every version has a page."""
        id = str(object_id)
        if not id.isdecimal() or len(id) >= 20:
            return None
        return RuleSet.objects.filter(pk=id).first()

    def get_urls(self) -> list[URLPattern]:
        return [*super().get_urls(), self.url("odds", self.odds_view), self.url("print", self.print_view)]

    @admin.display(description="game", ordering="game")
    def title(self, row: RuleSet) -> str:
        return row.rules.title

    def house_edge(self, row: RuleSet) -> str:
        if row.rules.player_banks:
            return "None: a player banks"
        if edge_unknown(row.rules):
            return "Edge unknown"
        if not hasattr(row, "odds"):
            return "Being worked out"
        edge = row.odds.edges["main"] / 10_000
        return f"{edge:.2f} %{_caution(edge)}"

    def side_bets(self, row: RuleSet) -> str | None:
        edges = side_bet_edges(row.rules)
        return ", ".join(title + _caution(edge) for title, edge in edges.items()) or None

    def form_for(self, request: HttpRequest, row: RuleSet | None) -> RulesForm:
        if row:
            return RulesForm(posted(request), row.rules, row.name)
        preset = request.GET.get("preset", "")
        if preset in PRESETS:
            return RulesForm(posted(request), PRESETS[preset], preset=preset)
        game = GAMES.get(request.GET.get("game", ""), GAMES["blackjack"])
        return RulesForm(posted(request), game())

    def page(self, request: HttpRequest, template: str, title: str, **context: Any) -> HttpResponse:
        games = {name: game.title for name, game in GAMES.items()}
        return super().page(request, template, title, games=games, presets=list(PRESETS), **context)

    def about(self, request: HttpRequest, row: RuleSet) -> dict[str, Any]:
        odds = RuleOdds(row)
        waiting = False
        failure = ""
        if odds.exist and not odds.changes:
            job = ask_for_changes(row)
            if job.status == Job.Status.FAILED:
                failure = job.error
            else:
                waiting = True
        return {
            "odds": odds,
            "waiting": waiting,
            "failure": failure,
            "versions": RuleSet.objects.filter(name=row.name),
            "tables": row.tables.all(),
            "sign": row.rules.sign(),
        }

    def after(self, request: HttpRequest, saved: RuleSet) -> HttpResponse:
        return redirect("admin:tables_ruleset_change", saved.pk)

    def odds_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        """The part of the page that asks for itself again until the jobs are done."""
        row = self.row(request, object_id)
        return TemplateResponse(request, "casino/admin/odds.html", {"original": row, **self.about(request, row)})

    def print_view(self, request: HttpRequest, object_id: str) -> HttpResponse:
        row = self.row(request, object_id)
        context = {"original": row, "sign": row.rules.sign(), "odds": RuleOdds(row)}
        return TemplateResponse(request, "casino/admin/print.html", context)


def _caution(edge: float | None) -> str:
    if edge is None:
        return " (edge unknown)"
    return " (favours the player)" if edge < 0 else ""
