"""Tables that are opened from another: a rematch, and a second table beside a full one."""

from contextlib import suppress

from bot.runtime.ordering import KeyedLocks
from bot.store.errors import Unreadable
from bot.store.pings import Ping
from bot.store.records import Player, Setup
from bot.store.sequels import Origin
from bot.tables import invitations, lobby
from bot.tables.service import ChannelTaken, NoTable
from bot.tables.table import Table
from cogs.common.input import members
from cogs.common.input.answers import Answer, explain
from cogs.common.input.clicks import Click
from cogs.common.input.opening import Opening, carry_out
from cogs.common.input.places import Place
from cogs.common.screens import lobby_pages, safe_text, words
from rules.game import Refusal
from rules.text import Command, Listing, Text

_one_at_a_time = KeyedLocks()


async def rematch(click: Click) -> Answer:
    """The first player to press it opens a lobby that keeps the others' seats. It also reopens a lobby that closed."""
    table, origin = await click.load(), Origin("rematch", click.table_id)
    record = table.record
    player = await members.player_for(click.bot, click.interaction, click.table_id.guild, record.setup.game)
    async with _one_at_a_time.hold(origin):
        if (sequel := await _sequel(click, origin)) is not None:
            return await _take_seat(click, sequel, player)
        played = record.state is not None
        if played and record.seat_of(click.user) is None:
            start = Command(f"{record.setup.game} start")
            raise Refusal(
                "onlooker", Text("A rematch is for those who played. Open your own with {start}.", start=start)
            )
        others = [record.players[seat] for seat in record.people if played and record.players[seat].user != click.user]
        guests = tuple(
            Player(user=other.user, name=other.name, username=other.username, language=other.language)
            for other in others
            if not other.gone
        )
        setup = record.setup.model_copy(update={} if played else {"first": None})
        return await _open(click, table, origin, setup, player, guests)


async def second_table(click: Click) -> Answer:
    table, origin = await click.load(), Origin("second", click.table_id)
    setup = table.record.setup.model_copy(update={"first": None, "computers": 0})
    player = await members.player_for(click.bot, click.interaction, click.table_id.guild, setup.game)
    async with _one_at_a_time.hold(origin):
        sequel = await _sequel(click, origin)
        seated = sequel is not None and sequel.record.seat_of(click.user) is not None
        if sequel is not None and (seated or (sequel.record.phase == "lobby" and lobby.free_seats(sequel) > 0)):
            return await _take_seat(click, sequel, player)
        return await _open(click, table, origin, setup, player, ())


async def _sequel(click: Click, origin: Origin) -> Table | None:
    with suppress(NoTable, Unreadable):
        if (found := await click.bot.store.tables.sequel(origin)) is not None:
            table = await click.bot.tables.load(found)
            return None if table.record.phase == "closed" else table
    return None


async def _take_seat(click: Click, table: Table, player: Player) -> Answer:
    table_id, place = table.stored.id, words.channel(table.stored.id.channel)
    if table.record.phase != "lobby":
        return Answer(lobby_pages.pointing_to(table, Text("The new game has already begun in {place}.", place=place)))
    if table.record.seat_of(click.user) is None:
        try:
            table = await click.bot.tables.change(table_id, click.interaction.id, lambda one: lobby.join(one, player))
        except lobby.NoRoom as refusal:
            return Answer(lobby_pages.no_room_screen(table, explain(refusal)))
        await click.bot.store.pings.forgive(table_id.guild, click.user)
    return Answer(lobby_pages.pointing_to(table, Text("You have a seat in the new game, in {place}.", place=place)))


async def _open(
    click: Click, earlier: Table, origin: Origin, setup: Setup, host: Player, guests: tuple[Player, ...]
) -> Answer:
    bot, interaction, (guild, channel, _) = click.bot, click.interaction, earlier.stored.id
    pings = await _allowed_pings(click, guests)

    def keep_seats(table: Table) -> None:
        for guest in guests:
            invitations.keep_seat(table, click.user, guest, "rematch" if guest.user in pings else None)

    place = Place.of(interaction) if interaction.channel_id == channel else Place(guild, channel)
    opening = Opening(
        click.screens(earlier),
        setup,
        place,
        host,
        interaction,
        moves_aside=True,
        guests=guests,
        prepare=keep_seats,
        origin=origin,
        pictures=earlier.record.pictures,
    )
    try:
        table = await carry_out(bot, opening)
    except Refusal as refusal:
        for ping in pings.values():
            await bot.store.pings.refund(ping)
        # Another process may have served another player's press a moment ago.
        if isinstance(refusal, ChannelTaken) and await bot.store.tables.sequel(origin) == refusal.table.stored.id:
            return await _take_seat(click, refusal.table, host)
        raise
    lines = [Text("Your table is open in {place}, and you are its host.", place=words.channel(table.stored.id.channel))]
    if untold := [safe_text.isolate(guest.name) for guest in guests if guest.user not in pings]:
        lines.append(Text("The seats are kept, but I may not ping {who} just now.", who=Listing(untold, "or")))
    elif guests:
        lines.append(Text("I am keeping the other seats, and have told their players."))
    return Answer(lobby_pages.pointing_to(table, *lines))


async def _allowed_pings(click: Click, guests: tuple[Player, ...]) -> dict[int, Ping]:
    """By user. Also brings the guests' own choice of DM or channel up to date."""
    store, pings = click.bot.store, {}
    for guest in guests:
        assert guest.user is not None
        chosen = await store.preferences.get(guest.user)
        guest.by_dm, ping = chosen.by_dm, Ping(click.table_id.guild, click.user, guest.user, click.interaction.id)
        if chosen.invitations and await store.pings.spend(ping) is None:
            pings[guest.user] = ping
    return pings
