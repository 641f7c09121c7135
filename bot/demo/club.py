"""The demo's one server, its members, and the shortcut that starts a game."""

from collections import Counter
from collections.abc import Callable

from bot.sandbox import Channel, Message, RefusedError, Sandbox, User
from rules.catalog import NAMES, game_type

MEMBERS = ("Ada", "Bram", "Clara", "Dorian", "Edith", "Fergus", "Greta", "Hugo", "Ida", "Jasper")
COMPUTERS = 2
"""The most that one click seats: enough for a lively table, with little waiting."""
ADD_COMPUTER = "Add computer"
BEGIN = "Begin"


class Club:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.server = sandbox.add_server("The Midnight Club")
        self.latest = self.server.add_channel("general")
        """Where a new tab opens: the channel in which someone last started something."""
        self.members = [self.server.add_user(name, moderator=name == MEMBERS[0]) for name in MEMBERS]
        self.server.add_role("Card players")
        self._tables: Counter[str] = Counter()

    @property
    def games(self) -> dict[str, str]:
        """What the bot says of each game's command."""
        return {name: about for name in NAMES if (about := self.sandbox.world.description(name))}

    def channel(self, id: str) -> Channel | None:
        return next((channel for channel in self.server.channels if str(channel.id) == id), None)

    def member(self, name: str) -> User | None:
        return next((member for member in self.members if member.name == name), None)

    async def open_table(self, host: User, game: str, show: Callable[[Channel], None], *, computers: bool) -> None:
        """Open a lobby in a new channel, and with `computers` begin it, by the same taps as a player would make."""
        if game not in self.games:
            raise RefusedError(f"There is no game called {game}.")
        self._tables[game] += 1
        channel = self.latest = self.server.add_channel(f"{game}-{self._tables[game]}")
        show(channel)
        await host.slash(channel, f"{game} start")
        if computers:
            lobby = await host.sees(channel, button=ADD_COMPUTER)
            for _ in range(min(COMPUTERS, game_type(game)().seats[-1] - 1)):
                lobby = await self._add_computer(host, channel, lobby)
            await host.click(await host.sees(channel, button=BEGIN), BEGIN)

    async def _add_computer(self, host: User, channel: Channel, lobby: Message) -> Message:
        def repainted() -> Message | None:
            now = self.sandbox.refresh(lobby)
            return now if now and now.text != lobby.text else None

        await host.click(lobby, ADD_COMPUTER)
        return await channel.until(repainted)
