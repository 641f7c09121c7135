"""The demo's one server, its members, and the shortcut that starts a game."""

from collections import Counter
from collections.abc import Callable

from bot.sandbox import Channel, Control, Message, RefusedError, Sandbox, User
from bot.sandbox.world import ENGLISH
from rules.catalog import NAMES, game_type

MEMBERS = ("Ada", "Bram", "Clara", "Dorian", "Edith", "Fergus", "Greta", "Hugo", "Ida", "Jasper")
COMPUTERS = 2
"""The most that one click seats: enough for a lively table, with little waiting."""
ADD_COMPUTER, BEGIN = "add-computer:", "begin:"
"""The starts of these buttons' ids, since their labels differ by language."""


class Club:
    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        self.server = sandbox.add_server("The Midnight Club")
        self.latest = self.server.add_channel("general")
        """Where a new tab opens: the channel in which someone last started something."""
        self.members = [self.server.add_user(name, moderator=name == MEMBERS[0]) for name in MEMBERS]
        self.server.add_role("Card players")
        self._tables: Counter[str] = Counter()

    def games(self, locale: str = ENGLISH) -> dict[str, str]:
        """What the bot says of each game's command."""
        about = {name: self.sandbox.world.descriptions(name) for name in NAMES}
        return {name: said.get(locale, said[ENGLISH]) for name, said in about.items() if said[ENGLISH]}

    @property
    def locales(self) -> list[str]:
        """Those in which the bot describes its commands."""
        return list(self.sandbox.world.descriptions(NAMES[0]))

    def channel(self, id: str) -> Channel | None:
        return next((channel for channel in self.server.channels if str(channel.id) == id), None)

    def member(self, name: str) -> User | None:
        return next((member for member in self.members if member.name == name), None)

    async def open_table(self, host: User, game: str, show: Callable[[Channel], None], *, computers: bool) -> None:
        """Open a lobby in a new channel, and with `computers` begin it, by the same taps as a player would make."""
        if game not in self.games():
            raise RefusedError(f"There is no game called {game}.")
        self._tables[game] += 1
        channel = self.latest = self.server.add_channel(f"{game}-{self._tables[game]}")
        show(channel)
        await host.slash(channel, f"{game} start")
        if computers:
            lobby = await channel.until(lambda: next((one for one in channel.messages if _button(one, BEGIN)), None))
            for _ in range(min(COMPUTERS, game_type(game)().seats[-1] - 1)):
                lobby = await self._add_computer(host, channel, lobby)
            await host.click(lobby, _button(lobby, BEGIN) or BEGIN)

    async def _add_computer(self, host: User, channel: Channel, lobby: Message) -> Message:
        def repainted() -> Message | None:
            now = self.sandbox.refresh(lobby)
            return now if now and now.text != lobby.text else None

        await host.click(lobby, _button(lobby, ADD_COMPUTER) or ADD_COMPUTER)
        return await channel.until(repainted)


def _button(message: Message, start: str) -> Control | None:
    return next((control for control in message.controls if control.id.startswith(start)), None)
