"""`/parlour pack default`: the cards of a table whose `start` names none."""

import discord

from bot.store.errors import Unreadable
from bot.store.preferences import PackChoice
from bot.tables.shelf import Shelf
from cogs.common.input.answers import Answer, reply
from cogs.common.screens.words import say, small
from cogs.parlour.settings import require_manager
from rules.game import Refusal
from rules.text import Command, Listing, Text

DEFAULT = Command("parlour pack default")


async def choose(
    shelf: Shelf, title: str, interaction: discord.Interaction, pack: str | None, expansion: str | None
) -> Answer:
    """With neither option, it only tells what the default is."""
    require_manager(interaction)
    if pack is not None or expansion is not None:
        await shelf.make_default(pack, expansion)
    default = await shelf.default()
    advice = (
        Text("To play this server's cards without naming them, give `pack`, `expansion` or both here.")
        if default == PackChoice()
        else Text(
            "Open tables, their rematches and **Learn to play** keep their cards. "
            "For the house cards, give `pack: house`: to `start` for one table, or here for all."
        )
    )
    return reply(described(title, default), small(say(advice)))


def described(title: str, default: PackChoice) -> Text:
    if default == PackChoice():
        return Text("New tables of {game} have the house cards.", game=title)
    sets = [Text("**{pack}**", pack=name) for name in default.own]
    sets += [Text("the house set {name}", name=name) for name in default.house]
    if default.expansion is False:
        alone = sets[0] if sets else Text("the main house set")
        return Text("New tables of {game} have {cards}, with no expansion.", game=title, cards=alone)
    if default.expansion and len(sets) == 1:
        sets.append(Text("the other house set"))
    return Text("New tables of {game} have {cards}.", game=title, cards=Listing(sets))


async def warning(shelf: Shelf) -> Text | None:
    """For when a pack has been replaced by one that may not fit the default."""
    try:
        await shelf.require_playable(await shelf.default())
    except Refusal as refusal:
        return Text("-# ⚠️ Use {default} again. {why}", default=DEFAULT, why=refusal.text)
    except Unreadable:
        pass
    return None
