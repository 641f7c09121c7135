"""Short ways to a finished game, and a look at everything in Redis."""

import asyncio
from random import Random

import discord

from bot.store import log
from bot.store.database import Transaction
from bot.store.titles import add_title
from bot.tables.places import TURNS_TO_COUNT
from rules.catalog import export_pack
from rules.computer import choosing
from rules.computer.tactics import tactics_for
from rules.game import TABLE
from tests.harness import controls_of, text_of

MANAGER = discord.Permissions(manage_guild=True)


async def in_bot(room, *coroutines):
    """Run these together as the bot's own work: on its clock, and waiting for all that they start."""
    with room.env._bot_scope():
        results = asyncio.gather(*coroutines)
    await room.env.settle()
    return await results


async def fast_forward(room, until=lambda table: False):
    """Play on in one change, as computers would."""
    rng = Random(1)

    def play(table):
        game = table.game
        while table.record.phase == "playing" and not until(table):
            seat = table.actors[0] if table.actors else None
            view = game.view(table.state, seat)
            if not game.real_time:
                table.move(seat, choosing.choose(game, view, "normal", rng.getrandbits(30)))
            elif seat is not None and (reaction := tactics_for(game).react(view, "hard", rng)):
                table.move(seat, reaction.move)
            else:
                table.move(TABLE, game.timed_move(table.state).move)

    stored = (await room.loaded()).stored
    await in_bot(room, room.bot.tables.change(stored.id, stored.version, play))


async def make_it_count(room, channel=None):
    def play_enough(table):
        for player in table.players:
            player.turns = TURNS_TO_COUNT

    await in_bot(room, room.bot.tables.change((await room.loaded(channel)).stored.id, "enough", play_enough))


def control_of(message, start):
    """The first button or menu whose id starts so."""
    return next(control for control in controls_of(message) if control.get("custom_id", "").startswith(start))


def actions_of(message):
    return [control.get("custom_id", "link").partition(":")[0] for control in controls_of(message)]


def enabled(message):
    return [control["label"] for control in controls_of(message) if "label" in control and not control.get("disabled")]


async def pages_from(room, person, message):
    """The text and controls of each page in turn, for as long as there is a next."""
    pages = [(text_of(message), controls_of(message))]
    while "Next" in enabled(message):
        message = (await room.click(person, message, "Next")).response
        pages.append((text_of(message), controls_of(message)))
    return pages


async def concede(room, winner, loser, channel=None, game="lam2"):
    """Late enough to count."""
    await room.begin(game, [winner, loser], channel=channel)
    await make_it_count(room, channel)
    await loser.slash(channel or room.channel, f"{game} leave")


async def finish(room, places, channel=None):
    """End the running game with these places by name. Anyone not named comes last."""
    table = await room.loaded(channel)
    by_seat = tuple(places.get(player.name, len(table.players)) for player in table.players)
    await in_bot(room, room.bot.tables.change(table.stored.id, "finish", lambda latest: latest.close(result=by_seat)))


async def end_season(room, manager, channel=None):
    asked = await manager.slash(channel or room.channel, "parlour season end")
    return await manager.click(asked.response, label="End the season")


async def award(room, guild, user, title):
    add_title(transaction := Transaction(), guild, user, title)
    await room.bot.store.database.commit(transaction)


async def standing(room, person, game="lam2", guild=None):
    ranked = await room.bot.store.standings.of((guild or room.guild).id, game, person.id)
    return ranked and ranked.standing


def another_server(room, *people, moderator=False, **options):
    """Its channel, then the same people as its members."""
    guild = room.env.create_guild("Elsewhere", **options)
    rights = [guild.create_role("Manager", permissions=MANAGER)] if moderator else []
    return guild, guild.create_text_channel("cards"), *(guild.add_member(one.user, roles=rights) for one in people)


async def everything(room):
    """Each key of Redis with its content, as text."""
    redis, found = room.bot.store.database.redis, {}
    async for key in redis.scan_iter(count=1000):
        read = {
            b"string": ("GET", key),
            b"hash": ("HGETALL", key),
            b"list": ("LRANGE", key, 0, -1),
            b"set": ("SMEMBERS", key),
            b"zset": ("ZRANGE", key, 0, -1),
        }[await redis.type(key)]
        content = await redis.execute_command(*read)
        found[key.decode()] = repr(list(log.unbundled(content)) if b":log:" in key else content)
    return found


async def keys_holding(room, *traces):
    """Ids are looked for in hexadecimal too, as in a table's id."""
    words = [str(trace) for trace in traces] + [f"{trace:x}" for trace in traces if isinstance(trace, int)]
    return [key for key, content in (await everything(room)).items() if any(word in key + content for word in words)]


def pack_file(name="Our Box", game="lam2", house_set="sherlock-in-hell", **renamed):
    """A house set under another name, with some words changed."""
    lines = export_pack(game, house_set).split("\n")
    lines[next(at for at, line in enumerate(lines) if line.startswith("name ="))] = f"name = '{name}'"
    source = "\n".join(lines)
    for old, new in renamed.items():
        assert old in source
        source = source.replace(old, new)
    return "pack.toml", source.encode()
