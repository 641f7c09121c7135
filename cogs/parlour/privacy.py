"""What is kept, and `/parlour forget`."""

import logging
from collections.abc import Iterable
from functools import partial

from bot.client import Parlour
from bot.players.erasure import Erasure
from bot.store.dm_channels import DM_CHANNEL_DAYS
from bot.store.errors import StoreDown
from bot.store.messages import Leftover
from bot.store.records import TableId
from bot.store.servers import REMOVED_DAYS
from bot.store.tables import KEEP_DAYS
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import buttons, words
from cogs.common.screens.controls import control
from cogs.common.screens.screen import Button, Screen
from cogs.common.screens.words import label, say
from cogs.common.sync import failures
from cogs.common.sync.calls import DiscordCalls
from rules.game import Refusal
from rules.text import Command, Plural, Text

FORGET = Command("parlour forget")
PRIVACY = (
    Text("**Privacy**\nI keep only what the games need, and cannot read your chat."),
    Text(
        "**Tables and tournaments:** your id, names, moves, invitations and where my DMs to you are, until {days} "
        "days after they end. Whoever can see a finished game can replay it, secrets and all.",
        days=KEEP_DAYS,
    ),
    Text(
        "**Statistics:** your id, names, results, ratings and titles in every season, and any strike by a moderator, "
        "which the server's members see, until you delete them."
    ),
    Text("**Your choices** in {me}, until you undo or delete them.", me=Command("parlour me")),
    Text("**Where to DM you:** for {days} days after I look that up.", days=DM_CHANNEL_DAYS),
    Text("**Invitations:** when you sent or got one, for an hour, so that nobody is pestered."),
    Text(
        "{forget} deletes all of this, in every server. A server's statistics, packs and settings go {days} days after "
        "I am removed from it. For anything else, ask whoever hosts me.",
        forget=FORGET,
        days=REMOVED_DAYS,
    ),
)
CONSEQUENCES = (
    Text("**Forget you?** In every server, for good:"),
    Text("- Your statistics, ratings and titles are deleted. Your place in a past season stays, with no name."),
    Text("- Your name and id are taken out of every table, tournament, invitation and replay."),
    Text("- You leave every game and tournament. A lone opponent wins; at a larger table the computer plays on."),
    Text("- Your choices in {me} are deleted, so people can invite you again.", me=Command("parlour me")),
    Text("Messages and threads' names that are already on Discord stay there."),
)

log = logging.getLogger(__name__)


def confirmation_screen(user: int) -> Screen:
    row = (
        Button(label(Text("Keep it")), control("keep")),
        Button(label(Text("Delete my data")), control("forget", argument=user), "danger"),
        Button(label(Text("Privacy")), control("privacy")),
    )
    return Screen(tuple(map(say, CONSEQUENCES)), rows=(row,))


async def _privacy(click: Click) -> Answer:
    return reply(*PRIVACY)


async def _keep(click: Click) -> Answer:
    """It promises nothing: another of these questions may have been answered the other way."""
    return Answer(reply(Text("Cancelled. That press deleted nothing.")).screen, in_place=True)


async def _forget(click: Click) -> Answer:
    """The answer takes the question's place, so that **Keep it** does not outlast the data."""
    if click.control.argument != str(click.user):
        raise Refusal("not-yours", Text("That button belongs to someone else. Use {forget}.", forget=FORGET))
    erasure = Erasure(click.bot.store, click.bot.tournaments, partial(_fold, click.bot))
    try:
        unreadable = await erasure.user(click.user)
    except StoreDown:
        text = Text("I could not reach all my records, so some of your data may be left. Press the button again soon.")
        again = Button(label(Text("Delete my data")), str(click.control), "danger")
        return Answer(Screen((say(text),), rows=((again,),)), in_place=True)
    done = Text("Done: your data is deleted. If you play again, you start afresh.")
    partly = Plural(
        "Your data is deleted, except in one table that I cannot read. Please tell whoever hosts me.",
        "Your data is deleted, except in {count} tables that I cannot read. Please tell whoever hosts me.",
        unreadable,
    )
    return Answer(Screen((say(partly if unreadable else done),)), in_place=True)


async def _fold(bot: Parlour, table_id: TableId, messages: Iterable[Leftover]) -> None:
    """Tried once: to try later, we would have to keep where the person's DMs are."""
    calls = DiscordCalls(bot)
    text = Text("You are no longer part of the table in {channel}.", channel=words.channel(table_id.channel))
    folded = Screen((words.small(say(text)),), rows=((buttons.table_link(table_id),),))
    for channel, message, _ in messages:
        try:
            if channel == table_id.channel:
                await calls.delete(channel, message)
            else:
                await calls.edit(channel, message, folded, None)
        except failures.DISCORD_FAILED as error:
            log.info("A forgotten player's message stays as it was (%s)", failures.describe(error))


ACTIONS: dict[str, Action] = {"privacy": _privacy, "keep": _keep, "forget": _forget}
