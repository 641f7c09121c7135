"""A table with cards of the tests' own, so that tuning the house cards changes nothing here."""

from bot.store.packs import ServerPack
from cogs.common.screens.context import Context
from cogs.terrors.cards import NO_BREAK
from rules.terrors.cards.pack import TerrorsPack
from rules.terrors.text.addressed import addressed
from tests.harness import controls_of, moves_of, text_of


def monster(name, cost, play, faction="beast", **more):
    return {"name": name, "faction": faction, "cost": cost, "play": play, **more}


def overlord(name, influence, **more):
    cards = [{"name": each, "play": {"coin": 1}} for each in influence]
    return {"name": name, "faction": "beast", "health": 30, "influence": cards, **more}


CARDS = {
    "game": "terrors",
    "name": "Attic",
    "replaces": "base",
    "starters": [
        {"name": "Penny", "copies": 5, "play": {"coin": 1}},
        {"name": "Cudgel", "copies": 3, "play": {"power": 1}},
    ],
    "acolytes": [{"name": "Novice", "copies": 8, "play": {"coin": 2}}],
    "overlords": [
        overlord(
            "Count",
            ["Sealed Letter", "Poison Ring", "False Will", "Black Veil"],
            trigger={"terror": 1},
            abilities=[
                {"name": "Bite", "price": {"terror": 2}, "use": {"power": 3}},
                {"name": "Bribe", "price": {"coin": 10}, "use": {"armor": 1}},
            ],
        ),
        overlord("Witch", ["Toad", "Broom", "Cauldron", "Hex"]),
    ],
    "monsters": [
        monster("Wolf", 3, {"power": 2}, right="beast", horde={"power": 4}),
        monster("Hound", 3, {"power": 1}, left="beast", horde={"armor": 2}),
        monster("Wisp", 3, {"armor": 1}, "spirit", left="spirit"),
        monster("Sexton", 4, {"haunt": 1}, "undead"),
        monster("Fence", 4, {"choose": [{"coin": 3}, {"power": 3}]}, "mortal"),
        monster("Digger", 4, {"recover": 1}, "mortal"),
        monster("Hag", 4, {"damage": 1, "foe_discard": 1}, "spirit"),
        monster("Seer", 4, {"sift": 1}),
        monster("Leech", 4, {"restore": 2}),
        monster("Giant", 9, {"power": 9}),
        *(monster(f"Rat {number}", 1, {"power": 1}) for number in range(1, 61)),
    ],
    "relics": [
        {"name": "Idol", "cost": 4, "defence": 2, "use": {"choose": [{"coin": 1}, {"armor": 1}]}},
        {"name": "Lancet", "cost": 4, "defence": 2, "price": {"health": 2}, "use": {"armor": 1}},
        {"name": "Urn", "cost": 4, "defence": 2, "price": {"coin": 1}, "use": {"haunt": 1}},
    ],
}
RATS = [f"Rat {number}" for number in range(1, 61)]


async def add_pack(room, cards=CARDS):
    pack = TerrorsPack.model_validate(cards)
    stored = ServerPack(name=pack.name, replaces="base", content=pack.model_dump_json(by_alias=True), source="")
    await room.bot.store.packs.put(room.guild.id, "terrors", stored)


def menu_of(message, words):
    """The menu whose placeholder has these words, or None."""
    return next((each for each in controls_of(message) if words in each.get("placeholder", "")), None)


def offers(message, words):
    """A menu's choices, as label: description."""
    menu = menu_of(message, words)
    return (
        {option["label"].replace(NO_BREAK, ""): option.get("description") for option in menu["options"]} if menu else {}
    )


class Duel:
    """Ada goes first as the Count, against Bram's Witch."""

    def __init__(self, room):
        self.room = room
        self.ada, self.bram = self.people = room.people(2)

    async def begin(self, phase="action", **options):
        await add_pack(self.room)
        await self.room.begin("terrors", self.people, first=self.ada, pack="Attic", **options)
        if phase != "overlords":
            await self.choose("overlord", "Count")
            await self.choose("overlord", "Witch", self.bram)
        if phase == "action":
            await self.keep("Sealed Letter", "Poison Ring")
            await self.keep("Toad", "Broom", self.bram)
        return self

    async def keep(self, first, second, person=None):
        await self.choose("Influence", first, person)
        await self.choose("Influence", second, person)

    @property
    def hand(self):
        return self.room.dm(self.ada)

    @property
    def reads(self):
        return text_of(self.hand).replace(NO_BREAK, "")

    @property
    def table(self):
        return text_of(self.room.table()).replace(NO_BREAK, "")

    async def side(self, person):
        table = await self.room.loaded()
        return table.state.sides[table.require_seat(person.id)]

    async def waits_for(self, person):
        table = await self.room.loaded()
        return list(table.actors) == [table.require_seat(person.id)] and bool(moves_of(self.room.dm(person)))

    async def shows(self, event, *arguments):
        """Whether the table and Ada's DM both tell that she did this."""
        table = await self.room.loaded()
        seat, say = table.require_seat(self.ada.id), Context(table).names.say
        text = event(seat, *arguments).text
        return say(text) in self.table and say(addressed(text, seat)) in self.reads

    async def press(self, label, person=None):
        person = person or self.ada
        return await self.room.click(person, self.room.dm(person), label)

    async def choose(self, menu_words, label, person=None, message=None):
        person = person or self.ada
        message = message or self.room.dm(person)
        menu = menu_of(message, menu_words)
        value = next(option["value"] for option in menu["options"] if label in option["label"].replace(NO_BREAK, ""))
        return await self.room.pick(person, message, menu["custom_id"], value)

    async def arrange(self, street=("Giant",) * 5, foe=None, **own):
        """Set fields of Ada's side and of her foe's, giving cards by name. Havens go Beast, Undead, Mortal, Spirit."""

        def edit(table):
            state, cards, seat = table.state, table.game.cards, table.require_seat(self.ada.id)
            state.street = [cards.names.index(name) for name in street]
            factions = [haven.faction for haven in cards.haven_faces]
            state.havens = state.havens and [factions.index(each) for each in ("beast", "undead", "mortal", "spirit")]
            state.market = [cards.names.index("Giant")] * 10
            for side, fields in ((state.sides[seat], own), (state.sides[1 - seat], foe or {})):
                for field, value in fields.items():
                    setattr(side, field, [cards.names.index(name) for name in value] if type(value) is list else value)
                side.hand.sort()
            table.record.state = table.game.dump(state)

        await self.room.change(edit)
