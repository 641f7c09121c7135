"""What is kept, and `/parlour forget`."""

from bot.players.erasure import Erasure
from bot.store.errors import StoreDown
from bot.store.servers import REMOVED_DAYS
from bot.store.tables import KEEP_DAYS
from cogs.common.input.answers import Answer, reply
from cogs.common.input.clicks import Action, Click
from cogs.common.screens import legacy, safe_text
from cogs.common.screens.controls import control
from cogs.common.screens.screen import Button, Screen
from rules.game import Refusal
from rules.text import Text

PRIVACY = legacy.Screen(
    title="Privacy",
    body="I keep only what the games need, and share it with nobody. I cannot read your chat.",
    sections=(
        (
            "Tables",
            f"Your Discord id, display name and moves, and where my DMs to you are: until {KEEP_DAYS} days after the "
            "table closes. Anyone who can see a finished table can replay it, secrets and all.",
        ),
        (
            "Statistics",
            "Your id, display name, games, wins, streaks and rating, which the server's members can see: until you "
            "delete them. Your name is corrected each time you finish a game.",
        ),
        (
            "Deleting",
            "`/parlour forget` deletes all that I hold about you, in every server. A server's statistics and packs go "
            f"{REMOVED_DAYS} days after I am removed from it. For anything else, ask whoever hosts me.",
        ),
    ),
)
CONSEQUENCES = """\
In **every server**, and for good:
- Your statistics and ratings are deleted.
- Your name and id are taken out of every table and replay.
- You leave any game that you are in. The computer keeps your seat, or, in a game of two people, you concede.

Messages that are already on Discord stay there."""


def confirmation_screen(user: int) -> Screen:
    buttons = (
        Button("Delete my data", control("forget", argument=user), "danger"),
        Button("Keep it", control("keep")),
        Button("Privacy", control("privacy")),
    )
    return legacy.Screen(title="Forget you?", body=CONSEQUENCES, rows=(buttons,))


async def _privacy(click: Click) -> Answer:
    return Answer(PRIVACY)


async def _keep(click: Click) -> Answer:
    return Answer(legacy.Screen(content="I will leave your data as it is."), in_place=True)


async def _forget(click: Click) -> Answer:
    if click.control.argument != str(click.user):
        raise Refusal("not-yours", Text("That button belongs to someone else. Use /parlour forget."))
    try:
        unreadable = await Erasure(click.bot.store, click.bot.tables).user(click.user)
    except StoreDown:
        return reply("I could not reach all my records, so some of your data may be left. Press the button again soon.")
    if unreadable:
        tables = safe_text.count(unreadable, "table")
        return reply(f"Your data is deleted, except in {tables} that I cannot read. Please tell whoever hosts me.")
    return reply("Done: I hold nothing about you. If you play again, you start afresh.")


ACTIONS: dict[str, Action] = {"privacy": _privacy, "keep": _keep, "forget": _forget}
SLOW_ACTIONS = frozenset({"forget"})
