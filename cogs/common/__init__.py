"""What every game's cog shares: `input` makes changes, `sync` shows them, and `screens` says how they look."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Parlour
    from bot.tables.timers import Display


async def setup(bot: "Parlour") -> "Display":
    # Imported here so that drawing a picture does not load Discord and Redis.
    from cogs.common.input.router import Router

    await bot.add_cog(router := Router(bot))
    return router.reconciler
