"""What holds for every screen along seeded games. These follow the controls without a simulated Discord, for speed."""

from copy import deepcopy
from random import Random

import pytest

from cogs.common.screens import notices, private, public
from cogs.common.screens.context import Context
from cogs.common.screens.controls import Control, decode_move
from cogs.common.screens.paging import PAGE_PREFIX, length
from cogs.common.screens.screen import Menu
from cogs.common.sync import messages
from cogs.terrors import position, recap
from cogs.terrors.screens import TerrorsScreens
from rules.computer.tactics import tactics_for
from tests.cogs.terrors.duel import CARDS, add_pack, monster, overlord

FACE = TerrorsScreens()
LONG_NAMES = ("_*" * 16, "@everyone" + "`" * 23)
WORDY = [{"when": {"of": "deficit"}, "per": {"faction": "beast", "other": True}, "power": 1, "armor": 1}] * 3


def long(name, number):
    return f"{name} {number} ".ljust(40, "*")


UNWIELDY = CARDS | {
    "starters": [{"name": long("Starter", n), "copies": 3, "play": {"coin": 2, "draw": 1}} for n in range(10)],
    "overlords": [
        overlord(
            long("Overlord", number),
            [long("Influence", each) for each in range(6)],
            style="_" * 300,
            abilities=[{"name": long("Ability", each), "use": WORDY} for each in range(5)],
        )
        for number in range(12)
    ],
    "monsters": [
        monster(long("Monster", n), 1, [*WORDY, {"draw": 1}], left="any", right="any", horde={"choose": WORDY})
        for n in range(100)
    ],
}


async def positions(room, seeds, moves=400, cards=None):
    """Each position of a game for each seed, half sensibly and half at random, with the seat to move."""
    if cards:
        await add_pack(room, cards)
    people = [room.person(name) for name in LONG_NAMES]
    await room.open("terrors", people, havens=True, **({"pack": cards["name"]} if cards else {}))
    for seed in seeds:
        table, rng = await room.loaded(), Random(seed)
        table.deal(seed, None)
        for _ in range(moves):
            if not table.actors:
                break
            seat = rng.choice(table.actors)
            yield table, seat
            view = table.game.view(table.state, seat)
            table.move(
                seat, rng.choice(view.moves) if rng.random() < 0.3 else tactics_for(table.game).advise(view, rng)
            )


def explore(table, seat):
    """Every page that clicks lead to, and every move on them."""
    screens, moves, waiting = {}, set(), [""]
    while waiting:
        if (page := waiting.pop()) in screens:
            continue
        screens[page] = private.private_screen(FACE, table, seat, page)
        for row in screens[page].rows:
            if isinstance(row, Menu):
                values = [choice.value for choice in row.choices]
            else:
                usable = [Control.parse(each.control) for each in row if each.style != "link" and not each.disabled]
                marks = {"move": "", "pick": "", "page": PAGE_PREFIX}
                targets = [(each.action, each.argument.partition(":")[2].rpartition("=")[2]) for each in usable]
                values = [marks[action] + target for action, target in targets if action in marks]
            waiting += [value.removeprefix(PAGE_PREFIX) for value in values if value.startswith(PAGE_PREFIX)]
            moves |= {decode_move(value) for value in values if not value.startswith(PAGE_PREFIX)}
    return screens, moves


def check_limits(screen):
    """discord.py itself refuses more than five rows, or five buttons in one."""
    assert 0 < length(screen.content) <= 2000
    controls = [each for row in messages._view(screen).to_components() for each in row["components"]]
    ids = [each["custom_id"] for each in controls if "custom_id" in each]
    assert len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    assert all(0 < len(each["label"]) <= 80 for each in controls if "label" in each)
    for options in (each["options"] for each in controls if "options" in each):
        assert 0 < len(options) == len({option["value"] for option in options}) <= 25
        assert all(0 < len(option["label"]) <= 100 >= len(option.get("description", "")) for option in options)


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 13), marks=pytest.mark.slow)])
async def test_every_legal_move_is_reachable_and_nothing_is_cut_off_with_32_character_names(room, seeds):
    async for table, seat in positions(room, seeds):
        screens, moves = explore(table, seat)
        assert moves == set(table.game.legal_moves(table.state, seat))
        others = [public.table_screen(FACE, table)[1], private.private_screen(FACE, table, 1 - seat)]
        for screen in [*screens.values(), *others, notices.folded_screen(FACE, table, 1 - seat)]:
            check_limits(screen)
            shown = screen.content
            assert "…" not in shown and "@everyone" not in shown and LONG_NAMES[0] not in shown


@pytest.mark.slow
async def test_an_unwieldy_pack_keeps_within_the_limits_and_every_move_reachable(room):
    most = 0
    async for table, seat in positions(room, range(1), moves=60, cards=UNWIELDY):
        screens, moves = explore(table, seat)
        assert moves == set(table.game.legal_moves(table.state, seat))
        most = max(most, len(moves))
        for screen in [*screens.values(), public.table_screen(FACE, table)[1], *FACE.cards(table.game).values()][:9]:
            check_limits(screen)
    assert most > 25


async def test_a_players_secrets_change_nothing_on_the_table_or_the_foes_screens(room):
    """Screens compare by value, so this covers control ids and what pictures draw."""
    rng, changed = Random(0), 0
    async for table, _ in positions(room, range(1), moves=40):
        for reader in (0, 1):
            real, before = table.state, (public.table_screen(FACE, table), explore(table, reader))
            table.state = deepcopy(real)
            side = table.state.sides[1 - reader]
            unknown = len(side.deck) - side.known
            hidden = side.hand + side.deck[:unknown]
            if side.secret and side.secret == side.influence:
                others = [card.id for card in table.game.cards.overlord_faces[side.overlord].influence]
                swap = dict(zip(side.secret, (card for card in others if card not in side.secret), strict=False))
                hidden, side.secret, side.influence = [swap.get(c, c) for c in hidden], *[list(swap.values())] * 2
            rng.shuffle(hidden)
            side.deck[:unknown], side.hand = hidden[:unknown], sorted(hidden[unknown:])
            rng.shuffle(table.state.market)
            changed += side != real.sides[1 - reader]
            assert (public.table_screen(FACE, table), explore(table, reader)) == before
            table.state = real
    assert changed > 20


async def test_only_play_all_and_end_turn_are_buttons_that_cannot_be_undone_and_they_keep_their_places(room):
    async for table, seat in positions(room, range(1), moves=150):
        game, stored = table.game, table.game.dump(table.state)
        *above, last, _ = private.private_screen(FACE, table, seat).rows
        if table.state.round:
            assert [button.label for button in last] == ["Play all", "End turn", "Recap"]
        for button in (button for row in above if not isinstance(row, Menu) for button in row):
            if button.control.startswith("move:"):
                after, move = game.load(stored), decode_move(button.control.rpartition(":")[2])
                game.apply(after, seat, move)
                assert game.can_undo(table.state, after, seat, move)


async def test_the_foe_never_means_the_reader(room):
    """On the foe's side and in the foe's last turn, card texts give the reader's name."""
    seen = 0
    async for table, seat in positions(room, range(2), moves=200):
        context = Context(table, seat)
        if context.view.last_turn:
            lines = [
                *recap.briefly(context),
                *recap.screen(context).lines,
                *map(context.say, position.side(context.view, 1 - seat, in_full=True)),
            ]
            assert "the foe" not in " ".join(lines).lower()
            seen += any("the foe" in str(card.full_text).lower() for card in context.view.last_turn.played)
    assert seen


async def test_every_move_can_be_hinted(room):
    async for table, seat in positions(room, range(3), moves=150):
        context = Context(table, seat)
        assert all(FACE.hint(context, move) for move in context.view.moves)


async def test_every_house_card_can_be_bought_straight_from_the_menu(room):
    async for table, seat in positions(room, range(1), moves=5):
        if table.state.round:
            state, cards = table.state, table.game.cards
            state.sides[seat].coin = 99
            for card in set(cards.market):
                state.street = [card] * len(state.street)
                menus = [row for row in private.private_screen(FACE, table, seat).rows if isinstance(row, Menu)]
                assert {f"buy.{slot}" for slot in range(5)} <= {each.value for each in menus[-1].choices}
            return
    pytest.fail("the duel did not begin")
