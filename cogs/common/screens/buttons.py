"""The buttons that every game shares."""

from dataclasses import replace

from bot.store.records import TableId
from bot.tables import in_tournament, presence, votes
from bot.tables.table import Table
from cogs.common.screens.controls import address, control
from cogs.common.screens.game import DETAILS, AnyScreens
from cogs.common.screens.screen import Button
from cogs.common.screens.words import label
from rules.game import Seat
from rules.text import Text

LEAVE_PAGE, END_PAGE = "@leave", "@end"


def page(table_id: TableId, words: Text, name: str) -> Button:
    return Button(label(words), control("page", table_id, f":{name}"))


def details(table_id: TableId) -> Button:
    return page(table_id, Text("Details"), DETAILS)


def how_to_play(screens: AnyScreens) -> Button:
    return Button(label(Text("How to play")), control("rules", argument=f"{screens.game.name}.0"))


def my_hand(table_id: TableId) -> Button:
    return Button(label(Text("My hand")), control("hand", table_id), "primary")


def table_link(table_id: TableId) -> Button:
    return Button(label(Text("Table")), address(table_id), "link")


def rematch(table_id: TableId) -> Button:
    return Button(label(Text("Rematch")), control("rematch", table_id), "primary")


def after_game(table: Table) -> Button:
    if (link := table.record.tournament) is None:
        return rematch(table.stored.id)
    return Button(label(Text("Standings")), control("tournament-page", link.id), "primary")


def replay(table_id: TableId) -> Button:
    return Button(label(Text("Replay")), control("replay", table_id))


def resume(table_id: TableId) -> Button:
    return Button(label(Text("Resume")), control("resume", table_id), "success")


def pressing(table: Table, seat: Seat) -> tuple[Button, ...]:
    """What the table is asking of this person, apart from a move."""
    record, table_id = table.record, table.stored.id
    player = record.players[seat]
    if record.phase != "playing" or player.gone or player.attendance == "out":
        return ()
    if player.away:
        return (Button(label(Text("I'm back")), control("back", table_id), "success"),)
    end = [_end(table_id)] if votes.enders(record) and player.vote_until is None else []
    if record.paused:
        return resume(table_id), *end
    if record.absence:
        wait = Button(label(Text("Wait")), control("wait", table_id), disabled=record.absence == "waiting")
        return _claim(table_id), wait, Button(label(Text("Play on")), control("play-on", table_id))
    pause = [_pause(table_id)] if votes.pausers(record) and player.pause_until is None else []
    return *pause, *end


def ways_to_stop(table: Table, seat: Seat) -> tuple[Button, ...]:
    """Those that end a person's part ask first."""
    record, table_id = table.record, table.stored.id
    player = record.players[seat]
    if record.phase != "playing" or player.away:
        return pressing(table, seat)
    asked = player.pause_until is not None or not in_tournament.may_pause(record)
    pause = resume(table_id) if record.pause else _pause(table_id, disabled=asked)
    leave = page(table_id, Text("Concede") if presence.leaving_concedes(table, seat) else Text("Leave"), LEAVE_PAGE)
    if record.last_to_stay == seat:
        play_on = [Button(label(Text("Play on")), control("play-on", table_id))] if record.absence else []
        return pause, _claim(table_id), *play_on
    if len(record.people) == 1:
        return pause, leave
    return pause, leave, _end(table_id) if record.tournament is None else replace(after_game(table), style="secondary")


def _claim(table_id: TableId) -> Button:
    return page(table_id, Text("Claim the win"), END_PAGE)


def _end(table_id: TableId) -> Button:
    return page(table_id, Text("Vote to end"), END_PAGE)


def _pause(table_id: TableId, disabled: bool = False) -> Button:
    return Button(label(Text("Pause")), control("pause", table_id), disabled=disabled)
