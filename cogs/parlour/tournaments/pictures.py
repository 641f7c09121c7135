"""The standings and the bracket, each in pages that fit a phone."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from PIL import Image as Images
from PIL import ImageDraw
from PIL.Image import Image

from bot.tournaments import standings
from cogs.common.art.drawing import Anchor, put
from cogs.common.art.lettering import PLAIN, label, seat_name
from cogs.common.art.palette import BRASS, CREAM, GOLD, INK, SAGE, SHADE
from cogs.common.art.table import alt_text, jpeg
from cogs.common.screens import words
from cogs.common.screens.screen import Picture
from cogs.parlour.tournaments.context import TournamentContext
from rules.text import Listing, Text

WIDTH, MOST_HEIGHT = 620, 680
"""Twice what a phone shows."""
LETTERING, SMALLEST = 24, 22
_BAIZE = "#143a2e"
_MARGIN, _HEAD = 10, 46
_ROW, _ROWS = 39, 16
_LINE, _BOX_GAP, _COLUMNS, _COLUMN_GAP = 34, 9, 3, 24
_QUALITY = 60

Look = Literal["plain", "lit", "dim"]
_INKS: dict[Look, str] = {"plain": CREAM, "lit": INK, "dim": "#7f9a86"}


class Page(NamedTuple):
    picture: Picture
    entrants: frozenset[int]


class _Row(NamedTuple):
    cells: tuple[str, str, str, str]
    look: Look


class _Box(NamedTuple):
    """A table of the bracket, with those that lead to it."""

    column: int
    lines: tuple[tuple[str, Look], ...]
    entrants: frozenset[int]
    """Here, or in any that leads here."""
    feeders: tuple["_Box", ...] = ()

    @property
    def height(self) -> int:
        return sum(feeder.height for feeder in self.feeders) or len(self.lines) * _LINE + _BOX_GAP

    def with_feeders(self) -> Iterator["_Box"]:
        yield self
        yield from (box for feeder in self.feeders for box in feeder.with_feeders())


def pictures(context: TournamentContext) -> list[Page]:
    """At least one, once it has begun."""
    return _bracket_pages(context) if context.knockout else _standings_pages(context)


def _standings_pages(context: TournamentContext) -> list[Page]:
    record, pages = context.record, []
    titles = "", words.label(Text("Player")), "", words.label(Text("Points"))
    ranking = standings.ranking(record)
    for part in (ranking[start : start + _ROWS] for start in range(0, len(ranking), _ROWS)):
        rows, spoken = [], []
        for rank, entrant, points in part:
            out = record.entrants[entrant].status != "in"
            note = Text("out") if out else context.whereabouts(entrant) or ""
            cells = (
                str(rank) if ranking[-1].rank > 1 else "",
                seat_name(context.names.plain, entrant),
                words.label(note),
                str(points),
            )
            rows.append(_Row(cells, "lit" if entrant in record.champions else "dim" if out else "plain"))
            name = context.names.plain[entrant]
            spoken.append(Text("{rank}: {name}, {points} points.", rank=rank, name=name, points=points))
        picture = Picture(_draw_standings, (titles, tuple(rows)), alt_text(map(words.label, spoken)))
        pages.append(Page(picture, frozenset(row.entrant for row in part)))
    return pages


def _bracket_pages(context: TournamentContext) -> list[Page]:
    """Three columns, from the present round on. The last column of all is the champion's."""
    total = context.tournament.total_rounds
    first = max(0, min(len(context.record.rounds) - 1, total + 1 - _COLUMNS))
    shown = range(first, min(first + _COLUMNS, total + 1))
    titles = tuple(words.label(_column_title(at, total)) for at in shown)
    last = [[0]] if shown[-1] == total else context.tournament.bracket[shown[-1]]
    pages: list[list[_Box]] = [[]]
    for box in (part for at in range(len(last)) for part in _fitting(_box(context, first, shown[-1], at))):
        if _HEAD + sum(other.height for other in (*pages[-1], box)) > MOST_HEIGHT:
            pages.append([])
        pages[-1].append(box)
    return [
        Page(
            Picture(_draw_bracket, (titles, tuple(page)), _spoken_bracket(titles, page)),
            frozenset(entrant for box in page for entrant in box.entrants),
        )
        for page in pages
    ]


def _column_title(at: int, total: int) -> Text:
    if at == total:
        return Text("Champion")
    return Text("Final") if at == total - 1 else Text("Round {number}", number=at + 1)


def _box(context: TournamentContext, first: int, at: int, group: int) -> _Box:
    record, bracket = context.record, context.tournament.bracket
    places = bracket[at][group] if at < len(bracket) else [0]
    feeders = tuple(_box(context, first, at - 1, place) for place in places) if at > first else ()
    lines: list[tuple[int | None, Look]]
    if at < len(record.rounds):
        pairing = record.rounds[at][group]
        played, winner = pairing.number and pairing.places is not None, standings.winner(pairing)
        lines = [
            (one, "plain" if not played else "lit" if one == winner else "dim") for one in sorted(pairing.entrants)
        ]
    elif at == len(bracket):
        lines = [(one, "lit") for one in record.champions]
    else:
        winners = (standings.winner(record.pairings[place]) if at == len(record.rounds) else None for place in places)
        lines = [(one if one in record.still_in else None, "plain") for one in winners]
    named = tuple(("" if one is None else seat_name(context.names.plain, one), look) for one, look in lines)
    entrants = frozenset(one for one, _ in lines if one is not None).union(*(box.entrants for box in feeders))
    return _Box(at - first, named or (("", "plain"),), entrants, feeders)


def _fitting(box: _Box) -> Iterator[_Box]:
    if _HEAD + box.height <= MOST_HEIGHT or not box.feeders:
        yield box
    else:
        yield from (part for feeder in box.feeders for part in _fitting(feeder))


def _spoken_bracket(titles: Sequence[str], page: Sequence[_Box]) -> str:
    boxes = sorted((box for root in page for box in root.with_feeders()), key=lambda box: box.column)
    named = ((titles[box.column], [name for name, _ in box.lines if name]) for box in boxes)
    spoken = (Text("{round}: {names}.", round=title, names=Listing(names)) for title, names in named if names)
    return alt_text(map(words.label, spoken))


def _write(canvas: Image, text: str, colour: str, x: float, y: float, width: int, anchor: Anchor = "left") -> None:
    if text:
        put(canvas, label(text, PLAIN, LETTERING, colour, width, smallest=SMALLEST), x, y, anchor)


def _draw_standings(subject: tuple[tuple[str, ...], tuple[_Row, ...]]) -> bytes:
    titles, rows = subject
    canvas = Images.new("RGB", (WIDTH, _HEAD + len(rows) * _ROW + _MARGIN), _BAIZE)
    columns: tuple[tuple[int, int, Anchor], ...] = (
        (52, 40, "right"),
        (68, 300, "left"),
        (510, 135, "right"),
        (WIDTH - 2 * _MARGIN, 85, "right"),
    )
    for title, (x, width, anchor) in zip(titles, columns, strict=True):
        _write(canvas, title, GOLD, x, _HEAD / 2, width, anchor)
    for at, (cells, look) in enumerate(rows):
        top, ink = _HEAD + at * _ROW, _INKS[look]
        plate = (_MARGIN, top, WIDTH - _MARGIN, top + _ROW - 4)
        ImageDraw.Draw(canvas).rounded_rectangle(plate, 6, GOLD if look == "lit" else SHADE)
        quiet = SAGE if look == "plain" else ink
        for cell, colour, (x, width, anchor) in zip(cells, (quiet, ink, quiet, ink), columns, strict=True):
            _write(canvas, cell, colour, x, top + _ROW / 2 - 2, width, anchor)
    return jpeg(canvas, _QUALITY)


def _draw_bracket(subject: tuple[tuple[str, ...], tuple[_Box, ...]]) -> bytes:
    titles, roots = subject
    columns = 1 + max(root.column for root in roots)
    width = (WIDTH - 2 * _MARGIN - (columns - 1) * _COLUMN_GAP) // columns
    canvas, top = Images.new("RGB", (WIDTH, _HEAD + sum(root.height for root in roots)), _BAIZE), _HEAD
    for column, title in enumerate(titles[:columns]):
        _write(canvas, title, GOLD, _MARGIN + column * (width + _COLUMN_GAP) + width / 2, _HEAD / 2, width, "centre")
    for root in roots:
        _draw_box(canvas, root, top, width)
        top += root.height
    return jpeg(canvas, _QUALITY)


def _draw_box(canvas: Image, box: _Box, top: int, width: int) -> int:
    """Returns the height of its middle."""
    pen, left = ImageDraw.Draw(canvas), _MARGIN + box.column * (width + _COLUMN_GAP)
    middle, fork = top + (box.height - _BOX_GAP) // 2, left - _COLUMN_GAP // 2
    for feeder in box.feeders:
        y = _draw_box(canvas, feeder, top, width)
        pen.line([(left - _COLUMN_GAP, y), (fork, y), (fork, middle), (left, middle)], BRASS, 2)
        top += feeder.height
    top = middle - len(box.lines) * _LINE // 2
    for at, (name, look) in enumerate(box.lines):
        y = top + at * _LINE
        pen.rectangle((left, y, left + width, y + _LINE), GOLD if look == "lit" else SHADE)
        _write(canvas, name, _INKS[look], left + 8, y + _LINE / 2, width - 14)
    pen.rectangle((left, top, left + width, top + len(box.lines) * _LINE), outline=BRASS, width=2)
    return middle
