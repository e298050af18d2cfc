"""The dashboard's addresses."""

from django.urls import path

from casino.dashboard.views import (
    cage,
    days,
    demo,
    evidence,
    exceptions,
    floor,
    front,
    inbox,
    players,
    reports,
    rounds,
    table,
    trail,
)

urlpatterns = [
    path("", front.front, name="front"),
    path("start", front.start, name="start"),
    path("bar", front.bar, name="bar"),
    path("floor", floor.floor, name="floor"),
    path("inbox", inbox.inbox, name="inbox"),
    path("rotation", table.dealers, name="rotation"),
    path("tables/<code:code>", table.table, name="table"),
    path("tables/<code:code>/periods/<n:number>", table.period, name="period"),
    path("tables/<code:code>/rounds", rounds.rounds, name="rounds"),
    path("tables/<code:code>/rounds/<n:number>", rounds.round, name="round"),
    path("players", players.players, name="players"),
    path("players/<n:id>", players.player, name="player"),
    path("cage", cage.cage, name="cage"),
    path("cage/book", cage.book, name="cage-book"),
    path("days", days.days, name="days"),
    path("days/<slug:day>", days.day, name="day"),
    path("exceptions", exceptions.exceptions, name="exceptions"),
    path("reports", reports.reports, name="reports"),
    path("reports/<slug:name>", reports.report, name="report"),
    path("downloads", evidence.downloads, name="downloads"),
    path("evidence", evidence.evidence, name="evidence"),
    path("demo", demo.demo, name="demo"),
    path("trail", trail.trail, name="trail"),
]
