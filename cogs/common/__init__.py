"""What every game's cog shares: the lobby, controls, the reconciler and safe text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Parlour


async def setup(bot: "Parlour") -> None:
    # Imported here so that drawing a picture does not load Discord and Redis.
    from cogs.common.input.router import Router

    await bot.add_cog(Router(bot))
