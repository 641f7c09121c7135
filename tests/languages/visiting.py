"""Goes through every command, and the pages that each leads to."""

from collections import Counter

import discord

from bot.tournaments.rounds import NOTICE
from rules.catalog import house_pack
from tests.cogs.parlour.helpers import pack_file
from tests.harness import controls_of

WORDED = {"content", "label", "placeholder", "description", "name"}
LASTING = ("forget:", "leave:", "end:", "claim:", "move:", "pick:", "act:")
"""These would cut the visit short."""
PRESSES_OF_A_KIND = 4


def all_said(room):
    """Every word that went to Discord, but for the list of commands."""
    calls = (call for call in room.env.http_requests if not call.path.endswith("/commands"))
    return {text for call in calls for text in _worded(call.json)}


def _worded(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value if isinstance(value, list) else ()):
        yield from [inner] if key in WORDED and isinstance(inner, str) else _worded(inner)


class Visit:
    def __init__(self, room, person):
        self.room, self.person = room, person
        self.commands = set()
        self._pressed = Counter()

    async def slash(self, command, follow=True, **options):
        self.commands.add(command)
        answer = await self.person.slash(self.room.channel, command, **options)
        if follow:
            await self.follow(answer.response)
        return answer.response

    async def follow(self, message):
        """Presses one control after another, each time the one whose kind is least known, until all are."""
        while message is not None and (ways := sorted(self._ways(message), key=lambda way: self._pressed[way[0]])):
            kind, control, value = ways[0]
            if self._pressed[kind] >= PRESSES_OF_A_KIND:
                return
            self._pressed[kind] += 1
            press = (self.room.pick, (control, value)) if value else (self.room.click, (None, control))
            message = (await press[0](self.person, message, *press[1])).response

    def _ways(self, message):
        for control in controls_of(message):
            usable = not control.get("disabled") and control["type"] != discord.ComponentType.user_select.value
            if usable and (name := control.get("custom_id", "")) and not name.startswith(LASTING):
                values = [option["value"] for option in control.get("options", ())]
                action, _, argument = name.split(":", 2)
                kind = action, argument.strip("0123456789.:")[:12]
                if argument != "language":
                    yield kind, name, values[self._pressed[kind] * 3 % len(values)] if values else None


async def visit_every_command(room):
    """Gives the names of the commands that were run."""
    host, guests = room.person("Ada", moderator=True), [room.person(name) for name in ("Bram", "Cora")]
    visit = Visit(room, host)
    numbered = {f'"{name}"': f'"№{at}"' for at, name in enumerate(house_pack("lam2").names()[1:])}
    await visit.slash("parlour pack add", file=pack_file("Ours", **numbered))
    for game in ("lam2", "sherlock", "terrors"):
        room.channel = room.guild.create_text_channel(game)
        for command in ("table", "rules", *(() if game == "sherlock" else ("hand", "cards"))):
            await visit.slash(f"{game} {command}")
        await visit.slash(f"{game} start", invite=guests[0])
        lobby = room.table()
        for label in ("Options", "Invite"):
            if room.word(label) in (control.get("label") for control in controls_of(lobby)):
                await visit.follow((await room.click(host, lobby, room.word(label))).response)
        await guests[0].click(room.table(), label=room.word("Join"))
        await host.click(room.table(), label=room.word("Begin"))
        for command in ("table", *(() if game == "sherlock" else ("hand", "cards"))):
            await visit.slash(f"{game} {command}")
        await visit.slash("parlour games")
        await room.skip(3600)
        for command in ("pause", "end", "leave"):
            await visit.slash(f"{game} {command}")
        await visit.follow(room.table())
    room.channel = room.guild.create_text_channel("night")
    await visit.slash("parlour tournament start", game="lam2")
    for person in (host, *guests):
        await person.click(room.public()[-1], label=room.word("Join"))
    await host.click(room.public()[-1], label=room.word("Begin"))
    await room.skip(NOTICE + 1)
    await visit.slash("parlour tournament show")
    for _ in range(6):
        await room.skip(3600)
    for command in ("help", "check", "stats", "leaderboard", "season end", "pack list", "settings", "me", "forget"):
        await visit.slash(f"parlour {command}")
    await visit.slash("parlour season strike", member=guests[0])
    await visit.slash("parlour pack export", game="terrors")
    await visit.slash("parlour pack default", game="lam2", pack="Ours")
    await visit.slash("parlour pack remove", pack="Ours")
    return visit.commands
