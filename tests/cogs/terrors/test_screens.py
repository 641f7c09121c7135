"""What holds for every screen along seeded games. These follow the controls without a simulated Discord, for speed."""

from copy import deepcopy
from random import Random

import pytest

from cogs.common.screens import notices, private, public
from cogs.common.screens.controls import Control, decode_move
from cogs.common.screens.paging import PAGE_PREFIX
from cogs.common.screens.screen import Menu
from cogs.common.sync import messages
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
                marks = {"move": "", "page": PAGE_PREFIX}
                values = [
                    marks[each.action] + each.argument.partition(":")[2] for each in usable if each.action in marks
                ]
            waiting += [value.removeprefix(PAGE_PREFIX) for value in values if value.startswith(PAGE_PREFIX)]
            moves |= {decode_move(value) for value in values if not value.startswith(PAGE_PREFIX)}
    return screens, moves


def check_limits(screen):
    """Returns the embed. discord.py itself refuses more than five rows, or five buttons in one."""
    embed = messages._embed(screen, "")
    assert len(embed) <= 6000 and len(embed.fields) <= 25 and len(embed.description or "") <= 4096
    assert all(0 < len(field.value) <= 1024 for field in embed.fields)
    controls = [each for row in messages._view(screen).to_components() for each in row["components"]]
    ids = [each["custom_id"] for each in controls if "custom_id" in each]
    assert len(ids) == len(set(ids)) and all(len(each) <= 100 for each in ids)
    assert all(0 < len(each["label"]) <= 80 for each in controls if "label" in each)
    for options in (each["options"] for each in controls if "options" in each):
        assert 0 < len(options) == len({option["value"] for option in options}) <= 25
        assert all(0 < len(option["label"]) <= 100 >= len(option.get("description", "")) for option in options)
    return embed


@pytest.mark.parametrize("seeds", [range(1), pytest.param(range(1, 13), marks=pytest.mark.slow)])
async def test_every_legal_move_is_reachable_and_nothing_is_cut_off_with_32_character_names(room, seeds):
    async for table, seat in positions(room, seeds):
        screens, moves = explore(table, seat)
        assert moves == set(table.game.legal_moves(table.state, seat))
        others = [public.table_screen(FACE, table)[1], private.private_screen(FACE, table, 1 - seat)]
        for screen in [*screens.values(), *others, notices.folded_screen(FACE, table, 1 - seat)]:
            embed = check_limits(screen)
            shown = "\n".join([embed.description or "", *(field.value for field in embed.fields)])
            assert "…" not in shown and "@everyone" not in shown and LONG_NAMES[0] not in shown


@pytest.mark.slow
async def test_an_unwieldy_pack_keeps_within_the_limits_and_every_move_reachable(room):
    most = 0
    async for table, seat in positions(room, range(3), moves=60, cards=UNWIELDY):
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
