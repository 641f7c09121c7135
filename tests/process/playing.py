"""Two people at a table of London After Midnight 2, in the sandbox."""


class Game:
    def __init__(self, sandbox):
        self._sandbox = sandbox
        server = sandbox.add_server()
        self.channel, self.ada, self.bram = server.add_channel(), server.add_user("Ada"), server.add_user("Bram")

    async def begin(self):
        """Gives Ada's first DM."""
        await self.ada.slash(self.channel, "lam2 start", first=self.ada)
        await self.bram.click(await self.bram.sees(self.channel, button="Join"), "Join")
        await self.ada.click(await self.ada.sees(self.channel, "Bram", button="Begin"), "Begin")
        return await self.ada.sees(self.ada.dm, button="Draw")

    async def hand(self, player):
        return await player.slash(self.channel, "lam2 hand").reply()

    async def cards(self, player):
        """A picture is named by what it shows."""
        return (await self.hand(player)).payload["attachments"][0]["filename"]

    async def draw(self, player, then):
        """`player` draws from their DM, and the turn reaches `then`."""
        await player.click(await player.sees(player.dm, button="Draw"), "Draw")
        await then.sees(then.dm, button="Draw")
