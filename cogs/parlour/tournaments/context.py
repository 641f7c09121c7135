"""All that a tournament's screens are made from."""

from bot.store.messages import TABLE_SLOT
from bot.store.tournaments import Pairing
from bot.tournaments.tournament import Tournament
from cogs.common.screens import safe_text, words
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.safe_text import Markdown
from cogs.common.screens.screen import Button
from rules.text import Argument, Text

NAME_CELLS = 18


class TournamentContext:
    def __init__(self, screens: AnyScreens, tournament: Tournament) -> None:
        record, sync = tournament.record, tournament.stored.sync
        self.screens, self.tournament, self.record = screens, tournament, record
        self.id = tournament.stored.id
        self.names = Names([entrant.player for entrant in record.entrants], sync.nameless)
        self.pictures = record.pictures and not sync.text_only
        self.knockout = record.knockout
        self.title: Argument = safe_text.isolate(record.name) if record.name and not sync.nameless else self.format_name

    @property
    def format_name(self) -> Text:
        return Text("Knockout tournament") if self.knockout else Text("Tournament")

    def name(self, entrant: int) -> Markdown:
        return self.names.short(entrant, NAME_CELLS)

    def round_name(self, number: int) -> Text:
        total = self.tournament.total_rounds
        if self.knockout and number == total:
            return Text("Final")
        return Text("Round {number} of {total}", number=number, total=total)

    def whereabouts(self, entrant: int) -> Text | None:
        """Only while their game is on."""
        tables = (one for one in self.record.pairings if one.places is None and entrant in one.entrants)
        table = next(tables, None) if self.record.phase == "playing" else None
        return Text("at table {number}", number=table.number) if table else None

    def table_name(self, pairing: Pairing) -> Text:
        """A link, once it has a thread."""
        if pairing.table is None:
            return Text("Table {number}", number=pairing.number)
        return Text("[Table {number}]({link})", number=pairing.number, link=Markdown(address(pairing.table)))

    def control(self, action: str, argument: object = "") -> str:
        return control(f"tournament-{action}", self.id, argument)

    def button(self, label: Text, action: str, argument: object = "") -> Button:
        return Button(words.label(label), self.control(action, argument))

    def page(self, label: Text, page: str) -> Button:
        return self.button(label, "page", page)

    def link(self) -> Button:
        posted = self.tournament.stored.posted.get(TABLE_SLOT)
        return Button(words.label(Text("Tournament")), address(self.id, posted.message if posted else None), "link")
