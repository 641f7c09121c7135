"""What every game's cog shares: `input` makes changes, `sync` shows them, and `screens` says how they look."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.client import Parlour
    from bot.tables.timers import Display


async def setup(bot: "Parlour") -> "Display":
    # Imported here so that drawing a picture does not load Discord and Redis.
    from cogs import locales
    from cogs.common.input import card_commands, command_group, languages, sheets, table_commands
    from cogs.common.input.inviting import challenge_command
    from cogs.common.input.router import Router
    from cogs.common.screens import words

    await bot.add_cog(router := Router(bot))
    router.add_actions(table_commands.ACTIONS | card_commands.ACTIONS | sheets.ACTIONS)
    bot.tree.error(command_group.answer_failed_command)
    await bot.tree.set_translator(languages.Descriptions())
    # Now, so that no player waits for a catalogue to be read.
    for code in locales.CODES:
        locales.language(code)
    words.command_ids = bot.command_ids
    bot.tree.add_command(challenge_command(bot, router.games), override=True)
    return router.reconciler
