"""`parlour run`."""

from typing import Annotated

import typer


def run(
    memory: Annotated[bool, typer.Option("--memory", help="Use no Redis, and keep nothing after a restart.")] = False,
    shard_count: Annotated[
        int | None, typer.Option(metavar="N", help="How many shards the whole bot has, over all its processes.")
    ] = None,
    shard_ids: Annotated[
        str | None, typer.Option(metavar="IDS", help="The shards that this process runs, as in 0,1 or 0-3.")
    ] = None,
) -> None:
    """Host the games on Discord.

    Reads DISCORD_TOKEN, REDIS_URL and PARLOUR_* from the environment or .env. Without REDIS_URL, starts its own Redis.
    """
    from bot.cli.advice import SetupError, load_settings
    from bot.cli.hosting import host

    try:
        settings = load_settings(memory=memory or None, shard_count=shard_count, shard_ids=shard_ids)
    except SetupError as error:
        typer.echo(error, err=True)
        raise typer.Exit(error.status) from None
    raise typer.Exit(host(settings))
