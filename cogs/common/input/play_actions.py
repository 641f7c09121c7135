"""What the buttons and menus of a game in play do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.store.messages import Edited, turn_slot
from bot.tables import play, presence, votes
from bot.tables.service import Edit, NoTable
from bot.tables.table import Table
from cogs.common.input.answers import Answer, explain, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import buttons, notices, paging, private, reader
from cogs.common.screens.context import Context
from cogs.common.screens.controls import decode_move
from cogs.common.screens.game import DETAILS, AnyScreens
from cogs.common.screens.rules import rules_screen
from cogs.common.screens.screen import Screen
from cogs.common.sync import wanted
from cogs.common.sync.reconciler import Observation
from rules.game import Refusal, Seat
from rules.text import Text


def page_answer(
    screens: AnyScreens, table: Table, seat: Seat | None, page: str = "", kept_true: bool = False
) -> Answer:
    if table.record.state is None:
        table.require_playing()

    def screen(shown: Table) -> Screen:
        with reader.at(table):
            return private.private_screen(screens, shown, seat, page, kept_true)

    def in_text() -> Screen:
        record = table.record.model_copy(update={"pictures": False})
        return screen(replace(table, stored=replace(table.stored, record=record)))

    return Answer(screen(table), in_text=in_text)


async def _rules(click: Click) -> Answer:
    game, _, page = click.control.argument.partition(".")
    return Answer(rules_screen(click.games[game], int(page)), in_place=click.control.action == "rules-page")


async def _hand(click: Click) -> Answer:
    table = await click.load()
    return page_answer(click.screens(table), table, table.require_seat(click.user))


async def _page(click: Click, page: str | None = None) -> Answer:
    table = await click.load()
    return _show(click, table, click.control.argument.partition(":")[2] if page is None else page)


def _show(click: Click, table: Table, page: str = "") -> Answer:
    """A page for whoever clicked, in place of the clicked message if that is private."""
    seat, clicked = table.record.seat_of(click.user), click.interaction.message
    posted = None if seat is None else table.stored.posted.get(turn_slot(seat))
    latest_dm = (
        click.in_dm and seat is not None and clicked is not None and (posted is None or clicked.id >= posted.message)
    )
    answer = page_answer(click.screens(table), table, seat, page, kept_true=latest_dm)
    # A page that offers nothing that can go out of date may stay open.
    lasting = seat is None or not (table.is_called(seat) or buttons.pressing(table, seat))
    if latest_dm and seat is not None and clicked is not None and answer.screen is not None:
        reopened = Edited(turn_slot(seat), clicked.channel.id, clicked.id)
        name = paging.page_name(page)
        choosing = len(table.actors) > 1 and table.is_called(seat) and name and not name.startswith(("@", DETAILS))
        shows = None if lasting else wanted.choosing(table, seat) if choosing else wanted.browsing(table)
        click.shows = Observation(shows, answer.screen.picture_name, None if lasting else reopened)
    # An older DM is never edited again, so it may be opened but must not offer moves.
    would_go_stale = click.in_dm and not latest_dm and not lasting
    return replace(answer, in_place=click.in_private and not would_go_stale)


def _after_change(click: Click, table: Table, page: str = "") -> Answer:
    seat, screens = table.require_seat(click.user), click.screens(table)
    posted = table.stored.posted.get(turn_slot(seat))
    new_dm_follows = posted is not None and posted.key != str(table.players[seat].notices)
    stays_open = table.is_called(seat) or (page == DETAILS and bool(table.actors))
    if not click.in_dm or (stays_open and not new_dm_follows):
        return _show(click, table, page)
    clicked = click.interaction.message
    latest = not new_dm_follows and posted is not None and clicked is not None and clicked.id == posted.message
    shows = wanted.folded(screens, table, seat).content
    click.shows = Observation(shows if latest else shows._replace(detail=""), "")
    with reader.at(table):
        return Answer(notices.folded_screen(screens, table, seat, latest), in_place=True)


async def _move(click: Click) -> Answer:
    decision, _, choice = click.control.argument.partition(":")
    # A choice that was read on a page of its own comes by a button, as the menu's id and "=VALUE".
    choice = click.value or choice.rpartition("=")[2]
    if choice.startswith(paging.PAGE_PREFIX):
        return await _page(click, choice.removeprefix(paging.PAGE_PREFIX))
    seat, moves = map(int, decision.split("."))
    message, turn_before = click.interaction.message.id if click.interaction.message else 0, None

    def edit(table: Table) -> None:
        nonlocal turn_before
        if table.record.phase == "playing" and table.record.seat_of(click.user) == seat:
            # A pick during the set-up leads to another pick, so it needs no page in between.
            plain_pick = click.value and table.game.own_turn(table.state, seat) is None
            turn_before = None if plain_pick else table.game.turn(table.state)
            _note_lesson(click.screens(table), table, seat)
        if click.control.action == "undo":
            play.undo(table, click.user, seat, moves, message)
        else:
            play.take_move(table, click.user, seat, moves, decode_move(choice), message)
        # An older DM is folded, so a turn that goes on there would be left on no DM at all.
        table.players[seat].in_dm |= click.in_dm

    try:
        table = await click.change(edit)
    except NoTable:
        raise
    except Refusal as refusal:
        return await _refuse(click, refusal, seat)
    again = turn_before not in (None, table.game.turn(table.state))
    return _after_change(click, table, private.AGAIN_PAGE if again else "")


def _note_lesson(screens: AnyScreens, table: Table, seat: Seat) -> None:
    """A move shows that the screen before it was read."""
    if table.players[seat].novice and (lesson := private.lesson(screens, table, Context(table, seat))):
        table.players[seat].taught.append(lesson.name)


async def _refuse(click: Click, refusal: Refusal, seat: Seat) -> Answer:
    """With the present hand, in a message of its own."""
    table = await click.load()
    if table.record.seat_of(click.user) != seat:
        raise refusal
    answer = page_answer(click.screens(table), table, seat)
    assert answer.screen is not None
    screen = replace(answer.screen, lines=(explain(refusal), *answer.screen.lines))
    return replace(answer, screen=screen if paging.length(screen.content) <= paging.CONTENT_LIMIT else answer.screen)


async def _shared_move(click: Click) -> Answer:
    await click.change(partial(play.take_shared_move, user=click.user, move=decode_move(click.control.argument)))
    return Answer()


def _then_show(edit: Callable[[int], Edit], page: str = "") -> Action:
    """A change to a person's part in the game. The table's own message shows it to those who pressed it there."""

    async def action(click: Click) -> Answer:
        table = await click.change(edit(click.user))
        return _after_change(click, table, page) if click.in_private else Answer()

    return action


async def _come_back(click: Click) -> Answer:
    table = await click.change(partial(presence.come_back, user=click.user))
    if table.game.real_time and not click.in_private:
        return reply(Text("Welcome back. Your reactions count again."))
    return _after_change(click, table)


ACTIONS: dict[str, Action] = {
    "rules": _rules,
    "rules-page": _rules,
    "hand": _hand,
    "refresh": _page,
    "page": _page,
    "move": _move,
    "pick": _move,
    "undo": _move,
    "act": _shared_move,
    "back": _come_back,
    "leave": _then_show(lambda user: partial(presence.leave, user=user)),
    "claim": _then_show(lambda user: partial(presence.claim, user=user)),
    "wait": _then_show(lambda user: partial(presence.wait, user=user)),
    "play-on": _then_show(lambda user: partial(presence.play_on, user=user)),
    "pause": _then_show(lambda user: partial(votes.ask_to_pause, user=user), DETAILS),
    "resume": _then_show(lambda user: partial(votes.resume, user=user)),
    "end": _then_show(lambda user: partial(votes.ask_to_end, user=user, moderator=False), DETAILS),
}
