"""A report as tables in the terminal."""

import sys
from collections.abc import Sequence
from io import TextIOWrapper

from rich import box
from rich.console import Console
from rich.table import Column, Table

from bot.cli.simulate.series import Series
from rules.simulation.report import Report, Row
from rules.simulation.tally import CONFIDENCE

CARDS_SHOWN = 8
FEWEST_CARD_GAMES = 20
"""A card chosen less often than this would top the lists by luck."""


def show(report: Report, series: Series) -> None:
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    # Names come from packs, so nothing printed here is read as markup.
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(
        f"{series.game_type.name}, seed {series.seed}: {report.games:,} game{'s' * (report.games > 1)} "
        f"and {report.moves:,} moves in {report.seconds:.2f} s"
    )
    cards = [row for row in report.cards if row.games >= FEWEST_CARD_GAMES]
    shown = min(CARDS_SHOWN, len(cards) // 2)
    sections = [
        ("Wins by player", "Player", report.players),
        ("Wins by seat, in turn order", "Seat", report.seats),
        ("Wins by faction or overlord", "Side", report.sides),
        ("Pairings: wins of the first named", "Pairing", report.pairings),
        ("Strongest cards: wins of those who chose them", "Card", cards[:shown]),
        ("Weakest cards", "Card", cards[::-1][:shown]),
    ]
    any_shared = any(row.shared for row in report.players)
    for title, heading, rows in sections:
        if rows:
            console.print(_wins(title, heading, rows, any_shared))

    unit = "rounds" if series.game_type.real_time else "turns each"
    length = _table("Game length", "Unit", "Shortest", "Median", "Mean", "Longest")
    length.add_row(unit, *(f"{value:g}" for value in report.length.model_dump().values()))
    console.print(length)
    if report.notes:
        notes = _table("Turns of events", "Event", "Games", "Share")
        for note, count in report.notes.items():
            notes.add_row(note, f"{count:,}", f"{count / report.games:.1%}")
        console.print(notes)


def _wins(title: str, heading: str, rows: Sequence[Row], with_shared: bool) -> Table:
    counts = ("games", "wins", "shared") if with_shared else ("games", "wins")
    table = _table(title, heading, *map(str.capitalize, counts), "Win rate", f"{CONFIDENCE:.0%} interval")
    for row in rows:
        low, high = row.interval
        table.add_row(
            row.name, *(f"{getattr(row, count):,}" for count in counts), f"{row.rate:.1%}", f"{low:.1%} to {high:.1%}"
        )
    return table


def _table(title: str, first: str, *figures: str) -> Table:
    columns = (Column(heading, justify="right", no_wrap=True) for heading in figures)
    return Table(
        first,
        *columns,
        title=f"\n{title}",
        title_justify="left",
        title_style="bold",
        box=box.SIMPLE_HEAD,
        show_edge=False,
        min_width=len(title),
    )
