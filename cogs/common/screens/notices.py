"""Messages that tell one person something and hold no moves: a folded DM, a result, and a mention for closed DMs."""

from dataclasses import replace
from typing import Any

from bot.tables.places import forfeit_counts
from bot.tables.table import Table
from cogs.common.screens import buttons, paging, status, words
from cogs.common.screens.context import Context
from cogs.common.screens.controls import control
from cogs.common.screens.game import AnyScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Screen
from rules.game import Seat
from rules.text import Text


def folded_screen(screens: AnyScreens, table: Table, seat: Seat, latest: bool = True) -> Screen:
    """It names no turn and no clock. Only the `latest` DM has buttons that may stop being right."""
    table_id, player = table.stored.id, table.players[seat]
    context: Context[Any] = Context(table, seat)
    place = context.say(Text("{game} in {channel}", game=screens.title, channel=words.channel(table_id.channel)))
    pressing = buttons.pressing(table, seat) if latest else ()
    if latest and player.notice is not None and not table.is_called(seat) and not context.over:
        lines: list[str] = [context.say(player.notice), words.small(place)]
    else:
        lines = [words.small(place), "" if table.game.real_time else screens.folded(context)]
    if pressing and (advice := _advice(table, seat)):
        lines.append(context.say(advice))
    hand = [] if table.game.real_time else [Button(words.label(Text("My hand")), control("refresh", table_id, seat))]
    row = (buttons.details(table_id), *hand, buttons.table_link(table_id))
    return paging.fit(Screen(tuple(lines), rows=(pressing, row) if pressing else (row,)), "", context.open)


def result_screen(screens: AnyScreens, table: Table, seat: Seat) -> Screen:
    """When a game ends, also within a match."""
    context: Context[Any] = Context(table, seat)
    screen, say, table_id = screens.result(context), context.say, table.stored.id
    channel = words.channel(table_id.channel)
    if not context.over:
        heading = say(Text("**A game of your match is over** in {channel}", channel=channel))
        return replace(
            screen, lines=(heading, *screen.lines), rows=((buttons.replay(table_id), buttons.table_link(table_id)),)
        )
    heading = say(
        Text("{verdict} · {game} in {channel}", verdict=_own_result(table, seat), game=screens.title, channel=channel)
    )
    winner = (
        []
        if table.record.result[seat : seat + 1] == (1,) and table.record.result.count(1) == 1
        else [status.winner(table)]
    )
    return replace(
        screen,
        lines=(heading, *map(say, [*status.why_it_ended(table), *winner]), *screen.lines),
        foot=(*screen.foot, *map(say, _for_the_tournament(table, seat))),
        rows=((buttons.table_link(table_id), buttons.replay(table_id), buttons.after_game(table)),),
    )


def turn_mention(table: Table, seat: Seat) -> Screen:
    """Calls a player in the channel, in place of a DM."""
    player, table_id = table.players[seat], table.stored.id
    assert player.user is not None
    say, who = Names(table.players, table.stored.sync.nameless).say, words.mention(player.user)
    if table.is_called(seat):
        call = say(Text("{who}, it is your turn. Press **My hand**.", who=who))
        lines = [f"{say(player.notice)} {call}" if player.notice else call]
    elif player.notice is not None:
        lines = [f"{who} {say(player.notice)}"]
    else:
        lines = [say(Text("{who}, the game has begun. Press **My hand** to see yours.", who=who))]
    if advice := _advice(table, seat):
        lines.append(say(advice))
    first = buttons.details(table_id) if table.game.real_time else buttons.my_hand(table_id)
    return Screen(tuple(lines), rows=((first, *buttons.pressing(table, seat)),), pings=(player.user,))


def result_mention(table: Table, seat: Seat) -> Screen:
    user, over = table.players[seat].user, table.record.phase == "closed"
    assert user is not None
    verdict = _own_result(table, seat) if over else Text("**A game of your match is over**")
    lines = (f"{words.mention(user)} {words.say(verdict)}", *map(words.say, _for_the_tournament(table, seat)))
    return Screen(lines, pings=(user,))


def _for_the_tournament(table: Table, seat: Seat) -> list[Text]:
    link = table.record.tournament
    return link.outcomes[seat : seat + 1] if link else []


def _own_result(table: Table, seat: Seat) -> Text:
    places = table.record.result
    if not places or len(set(places)) == 1:
        return Text("**Game over**")
    if places[seat] == 1:
        return Text("🏆 **You win!**") if places.count(1) == 1 else Text("🏆 **You share the win!**")
    if len(places) == 2:
        return Text("**Game over: you lost**")
    if places.count(places[seat]) > 1:
        return Text("**Game over: you share place {place} of {players}**", place=places[seat], players=len(places))
    return Text("**Game over: you placed {place} of {players}**", place=places[seat], players=len(places))


def _advice(table: Table, seat: Seat) -> Text | None:
    record = table.record
    if record.tournament is not None and record.players[seat].away:
        return Text("Unless you press **I'm back** before the game ends, you forfeit and are out of the tournament.")
    if record.tournament is not None and record.paused:
        return status.tournament_pause(table)
    if record.players[seat].away:
        return Text("You come last unless you press **I'm back** before the game ends.")
    if record.paused and record.countdown is not None and record.countdown.reminded:
        return Text("⏸️ Any player can press **Resume**.")
    if record.paused:
        return Text("⏸️ The table is kept for a week, and any player can press **Resume**.")
    if record.absence and not forfeit_counts(record):
        return Text(
            "It is too early for a claim to count. If you wait, I will tell you when they are back. "
            "If you play on against the computer, they come last unless they are back by the end."
        )
    if record.absence == "waiting":
        return Text("You are waiting for them. They lose unless they come back, and I will tell you if they do.")
    if record.absence:
        return Text(
            "You can claim the win, wait for them, or play on against the computer. "
            "They lose unless they come back first."
        )
    return None
