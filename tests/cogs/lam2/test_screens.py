"""What a player is shown in positions that are set out by hand."""

import re
from random import Random

import pytest

from bot.store.packs import ServerPack
from cogs.common.screens import notices, paging
from cogs.common.screens.private import HINT_PAGE, private_screen
from cogs.common.screens.public import table_screen
from cogs.common.screens.rules import rules_screen
from cogs.common.screens.screen import Menu
from cogs.lam2.screens import Lam2Screens
from rules.lam2 import GAME, Lam2Options
from rules.lam2.cards.pack import Lam2Pack
from rules.lam2.state import EVERYONE
from tests.harness import controls_of, labels_of, moves_of, text_of
from tests.rules.lam2.positions import HERO, MONSTER, Position, pack_data

SCREENS = Lam2Screens()


async def set_out(room, *piles, players=2, options=None, novice=False, **position):
    """Begins a game at this position, and gives the people by seat. The first is a hero, and is to move."""
    people = room.people(players)
    await room.begin("lam2", people, **options or {})
    table = await room.loaded()
    state = Position(table.game, *piles, factions=(HERO, MONSTER, MONSTER + 1)[:players], **position).state

    def edit(table):
        table.state, table.record.state = state, table.game.dump(state)
        table.players[0].novice = novice
        table.call(0)
        table.restart_countdown()

    await room.bot.tables.change(table.stored.id, "set out", edit)
    await room.skip(2)
    return sorted(people, key=lambda person: table.record.seat_of(person.id))


async def play(room, person, start):
    """Press the button, or pick the choice, whose label starts so."""
    message = room.dm(person)
    for control in controls_of(message):
        for option in control.get("options", [control]):
            if option.get("label", "").startswith(start):
                return await room.move(person, message, (control["custom_id"], option.get("value")))
    raise AssertionError(f"no {start} in {controls_of(message)}")


def styles(message):
    return {control["label"]: control["style"] for control in controls_of(message) if "label" in control}


def can_undo(message):
    return not next(control for control in controls_of(message) if control.get("label") == "Undo").get("disabled")


async def test_a_play_that_costs_points_says_so_and_is_not_blue(room):
    ada, _ = await set_out(room, ["Abaddon, Sherlock Holmes"], ["Dr. Watson"])
    shown = styles(room.dm(ada))
    assert (shown["Play Abaddon (−3)"], shown["Play Sherlock Holmes (+3)"]) == (2, 1)
    assert "−3 with its skill" in text_of(room.dm(ada))
    assert "Abaddon would force you to give up Dr. Watson" in text_of(room.dm(ada))


async def test_a_turn_says_first_what_was_done_to_you_and_only_you_hear_the_cost(room):
    ada, bram, cora = await set_out(room, ["Inspector Lestrade"], ["", "", "Satan"], players=3)
    await play(room, ada, "Play")
    assert "lost" not in text_of(room.dm(bram)) + text_of(room.table())
    await play(room, bram, "Draw")
    assert (
        text_of(room.dm(cora))
        .split("\n")[2]
        .endswith("played Inspector Lestrade and discarded your Satan. **You lost 3 points.**")
    )


async def test_a_skill_that_returns_a_card_says_whose_hand_is_too_full(room):
    hands = ["Inspector Gregson", "Imp, Belial, Satan"]
    ada, bram, _ = await set_out(room, hands, ["", "Abaddon", "Leviathan, Mephistopheles"], players=3)
    await play(room, ada, "Play")
    assert f"A full hand takes no card back: **{bram.name}**." in text_of(room.dm(ada))


async def test_a_forced_discard_names_the_card_that_forced_it(room):
    ada, bram = await set_out(room, ["The Creature"], ["", "Dracula"], options={"deck": "original"})
    await play(room, ada, "Play")
    assert "played The Creature. You discarded Dracula from your neighborhood. **You lost 3" in text_of(room.dm(bram))


async def test_a_reaction_says_whose_card_asks_and_its_victim_hears_which_card_it_was(room):
    reaction = {"on": "play", "whose": "others", "skill": [{"do": "steal"}]}
    pack = Lam2Pack.model_validate(pack_data({"name": "Star", "side": "hero", "reaction": reaction}))
    stored = ServerPack(name=pack.name, replaces=pack.replaces, content=pack.model_dump_json(by_alias=True), source="")
    await room.bot.store.packs.put(room.guild.id, "lam2", stored)
    ada, bram, cora = await set_out(room, ["Maid"], ["", "Ghoul", "Star"], players=3, options={"pack": pack.name})
    await play(room, ada, "Play")
    assert "Your Star is reacting" in text_of(room.dm(cora))
    await play(room, cora, "Steal Ghoul")
    assert re.search(r"Star reacted\. .* stole your Ghoul\. \*\*You lost 2", text_of(room.dm(bram)))


async def test_a_small_table_tells_every_turn_whole_and_only_before_the_first_move(room):
    ada, bram, cora = await set_out(
        room, ["Inspector Lestrade", "Lilith", "Irene Adler"], ["Imp", "Satan", "Toby, Wiggins"], players=3
    )
    await play(room, ada, "Play")
    await play(room, ada, "Discard Satan")
    await play(room, bram, "Play")
    first, second = text_of(room.dm(cora)).replace("**", "").split("\n")[2:4]
    assert first == f"-# {ada.name} played Inspector Lestrade and discarded {bram.name}'s Satan."
    assert second == f"-# {bram.name} played Lilith and stole {ada.name}'s Imp."
    await play(room, cora, "Play")
    assert "played" not in text_of(room.dm(cora))


async def test_a_large_table_points_to_the_moves_that_it_leaves_out(room):
    people = room.people(10)
    await room.begin("lam2", people, deck="combined")
    table = await room.loaded()
    table.state = Position(
        table.game, ["Woman in Black"] * 3 + [""] * 6 + ["Toby, Imp, Satan"], factions=range(10)
    ).state
    for seat in range(9):
        table.move(seat, ("play", 0) if seat < 3 else ("draw",))
    turn, moves = (private_screen(SCREENS, table, 9, page).content for page in ("", "details-moves"))
    assert "under **Details**" in turn and turn.count(" played ") < 3 == moves.count(" played ")


async def test_a_result_gives_the_last_move_each_sum_and_who_tied(room):
    ada, bram, cora = await set_out(room, ["", "", ""], ["Dr. Watson", "Moloch"], players=3, deck="Imp, Toby, Wiggins")
    for person in (ada, bram, cora):
        await play(room, person, "Draw")
    result = text_of(room.table()).replace("**", "")
    assert f"on {cora.name}'s turn.\n-# " in result and result.count("(+2)") == 2
    # The turns before the last are told too, since no later DM will tell them.
    assert f"{ada.name}, {bram.name} and {cora.name} each drew a card." in result
    assert f"{ada.name} and {bram.name} tied on 2. Of them, {bram.name} had the latest turn" in result


async def test_a_new_game_of_a_match_tells_of_the_old_one_first(room):
    ada, bram, cora = await set_out(
        room, ["Inspector Lestrade"], ["", "", "Satan"], players=3, deck="Imp", options={"games": 2}
    )
    await play(room, ada, "Play")
    await play(room, bram, "Draw the last card")
    for _ in range(2):
        if (person := room.to_move([ada, bram, cora])) is not cora:
            await play(room, person, "Draw")
    turn = text_of(room.dm(cora))
    assert turn.index("You lost 3 points") < turn.index("won game 1") < turn.index("Your side")


async def test_a_half_made_swap_is_undone_step_by_step_also_after_a_restart(room):
    ada, _ = await set_out(room, ["Irene Adler"], ["Imp, Toby", "Dr. Watson, Satan"])
    start, buttons = (await room.loaded()).record.state, labels_of(room.dm(ada))
    assert not can_undo(room.dm(ada))
    await play(room, ada, "Play")
    await play(room, ada, "Swap away Imp")
    await room.restart()
    for _ in range(2):
        await room.click(ada, room.dm(ada), "Undo")
    assert (await room.loaded()).record.state == start
    assert labels_of(room.dm(ada)) == buttons and not can_undo(room.dm(ada))
    assert "played" not in text_of(room.table())


async def test_a_look_at_the_deck_cannot_be_undone_and_details_remembers_it(room):
    ada, _ = await set_out(room, ["Toby"], top="Satan, Moloch, Lilith")
    await play(room, ada, "Play")
    assert not can_undo(room.dm(ada))
    await play(room, ada, "Draw Moloch")
    table = await room.loaded()
    assert [("Lilith" in private_screen(SCREENS, table, seat, "details").content) for seat in (0, 1, None)] == [
        True,
        False,
        False,
    ]


async def test_details_gives_every_face_up_card_in_full_and_the_old_discards_button_works(room):
    await set_out(room, ["Toby"], ["Imp", "Moloch"], "Lilith")
    table = await room.loaded()
    skills = {face.name: str(face.skill) for face in table.game.cards.faces}
    assert all(
        skills[name] in private_screen(SCREENS, table, 0, "details").content for name in ("Toby", "Imp", "Moloch")
    )
    assert all(
        skills["Lilith"] in private_screen(SCREENS, table, 0, page).content for page in ("details-discards", "discards")
    )


async def test_a_waiting_players_hand_gives_no_orders(room):
    await set_out(room, ["Toby", "Satan"])
    screen = private_screen(SCREENS, await room.loaded(), 1)
    assert "Satan" in screen.content and "👉" not in screen.content


async def test_a_first_game_starts_with_the_goal_and_gives_each_lesson_once(room):
    ada, bram = await set_out(room, ["Toby"], novice=True)
    told = []
    while person := room.to_move([ada, bram]):
        told += [line for line in text_of(room.dm(person)).split("\n") if "💡" in line and person is ada]
        await room.move(person, room.dm(person))
    assert "most points" in told[0] and len(set(told)) == len(told) >= 5


async def test_a_table_that_was_closed_early_marks_nobody_and_reveals_nothing(room):
    ada, _ = await set_out(room, ["Toby"], ["Imp"])
    await room.click(ada, room.dm(ada), "Details")
    for _ in range(2):
        await room.click(ada, room.dm(ada), "Concede")
    table = await room.loaded()
    table.record.pictures = True
    screen = table_screen(SCREENS, table)[1]
    assert not any(each.lit or each.mark or each.result for each in screen.picture.subject.neighborhoods)
    assert "you had **−1 point**" in text_of(room.dm(ada))


async def test_only_a_turns_first_move_has_buttons_and_every_move_has_a_hint(room):
    (ada,) = room.people(1)
    await room.begin("lam2", [ada], computers=2, deck="combined", first=ada)
    rng = Random(1)
    while moves := moves_of(room.dm(ada)):
        table = await room.loaded()
        assert {value is not None for _, value in moves} == {bool(table.state.pending)}
        assert "💡 Try" in private_screen(SCREENS, table, table.state.actor, HINT_PAGE).content
        await room.move(ada, room.dm(ada), rng.choice(moves))
    assert "Rematch" in labels_of(room.table())


def all_parts(show, page=""):
    parts = [show(f"{page}~part~{number}") for number in range(40)]
    assert all(paging.length(part.content) <= 2000 for part in parts)
    return "\n".join(dict.fromkeys(part.content for part in parts))


async def test_ten_seats_with_the_longest_names_and_cards_lose_nothing_in_text(room):
    people = [room.person(f"{number}{'W' * 31}") for number in range(10)]
    await room.begin("lam2", people, deck="combined")
    table = await room.loaded()
    condition = {"card": "monster", "min_icons": 1, "max_icons": 9, "in": "other-neighborhoods", "at_least": 9}
    skill = [{"do": "discard", "max_icons": 9, "unless": condition}] * 2 + [{"do": "discard", "max_icons": 9}]
    names = [f"{number:02}{'M' * 38}" for number in range(30)]
    data = pack_data(factions=[{"side": side, "bonus": names[:2]} for side in ["hero", "monster"] * 3])
    cards = [{"name": name, "side": "hero", "icons": 9, "skill": skill} for name in names]
    pack = Lam2Pack.model_validate(data | {"cards": cards})
    table.game = game = GAME(Lam2Options(deck="combined"), {pack.replaces: pack})
    piles = [", ".join(names[3 + seat :: 10]) for seat in range(10)]
    table.state = state = Position(game, [", ".join(names[:3])], piles, factions=range(10)).state
    assert state.seen[state.neighborhoods[0][0]] == EVERYONE

    turn = all_parts(lambda page: private_screen(SCREENS, table, 0, page, kept_true=True))
    assert all(name in turn for name in names) and turn.count(str(game.cards.faces[0].skill)) == 3
    assert names[0] in private_screen(SCREENS, table, 0).content
    details = all_parts(lambda page: private_screen(SCREENS, table, 0, page), "details")
    assert details.count(str(game.cards.faces[0].skill)) == 30
    public = all_parts(lambda page: table_screen(SCREENS, table, page)[1], "@table")
    assert all(name in public for name in names[3:]) and "…" not in turn + details + public

    game.apply(state, 0, ("play", 0))
    menus = [private_screen(SCREENS, table, 0, f"~menu0~{page}").rows[0] for page in range(2)]
    assert all(isinstance(menu, Menu) for menu in menus)
    assert sum(choice.label.startswith("Discard") for menu in menus for choice in menu.choices) == 27


@pytest.mark.parametrize("page", range(len(SCREENS.rules)))
def test_a_page_of_the_rules_is_short(page):
    assert len(rules_screen(SCREENS, page).content) < 800


async def test_a_turn_told_below_a_later_one_says_so(room):
    ada, bram, cora = await set_out(room, ["", "Inspector Lestrade"], ["", "", "Satan"], players=3)
    await play(room, ada, "Draw")
    await play(room, bram, "Play")
    assert text_of(room.dm(cora)).replace("**", "").split("\n")[3] == f"-# Earlier: {ada.name} drew a card."


async def test_a_skill_that_did_nothing_is_quoted_to_its_player(room):
    ada, _ = await set_out(room, ["Moloch"])
    await play(room, ada, "Play")
    assert "had no effect.\n-# Discard a hero with at least two icons" in text_of(room.dm(ada))


async def test_the_choice_of_a_receiver_names_the_gift(room):
    ada, bram, _ = await set_out(room, ["Belial"], players=3)
    await play(room, ada, "Play")
    await play(room, ada, f"Give Belial to {bram.name}")
    table = await room.loaded()
    assert [face.name for face in table.game.view(table.state, 1).score.neighborhood] == ["Belial"]


async def test_a_lost_bonus_card_is_said_to_be_one(room):
    bonus = GAME().cards.factions[MONSTER].bonus[0]
    ada, bram = await set_out(room, ["Inspector Lestrade"], ["", bonus])
    await play(room, ada, "Play")
    assert f"{bonus} is your ⭐ bonus card" in text_of(room.dm(bram))


async def test_a_shared_place_is_not_told_as_ones_own(room, monkeypatch):
    await set_out(room, [""], players=3)
    table = await room.loaded()
    table.record.phase = "closed"
    monkeypatch.setattr(type(table.record), "result", (1, 2, 2))
    assert "you share place 2 of 3" in notices.result_mention(table, 1).lines[0]
