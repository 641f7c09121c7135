"""What every game's cog shares: the lobby, controls, the painter and safe text."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Parlour


async def setup(bot: "Parlour") -> None:
    # Imported here so that drawing a picture does not load Discord and Redis.
    from cogs.common.desk import Desk

    await bot.add_cog(Desk(bot))
