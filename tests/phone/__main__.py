"""`python -m tests.phone`: plays a game, prints its messages' heights, and saves what one player saw."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from rules.catalog import NAMES
from tests.phone import figures, open_phone, play
from tests.phone.driver import table_sizes
from tests.phone.pictures import save_contact_sheets, save_shots

EARLIER_OUTPUT = ("[0-9][0-9][0-9]*-dm*.png", "[0-9][0-9][0-9]*-channel*.png", "sheet-[0-9]*.png", "tallest-*.png")


def main(
    game: Annotated[str, typer.Argument(help=", ".join(NAMES))],
    players: Annotated[int | None, typer.Option(help="Seats, computers included. By default, every size.")] = None,
    seed: int = 1,
    games: Annotated[int, typer.Option(min=1, help="Games at each size, on the seeds from --seed upwards.")] = 1,
    computers: Annotated[int, typer.Option(min=0, help="Their moves do not follow the seed.")] = 0,
    text: Annotated[bool, typer.Option("--text", help="Play without pictures.")] = False,
    locale: Annotated[str, typer.Option(help="Discord's code for the players' language, such as es-ES.")] = "en-US",
    option: Annotated[list[str] | None, typer.Option(help="An option of `start`, such as games=2.")] = None,
    out: Annotated[Path | None, typer.Option(help="Save screenshots here, in place of earlier ones.")] = None,
    sheets: Annotated[bool, typer.Option("--sheets", help="Also save contact sheets of eight screenshots.")] = False,
    first: Annotated[int, typer.Option(min=1, help="The number of the first screenshot to save.")] = 1,
    last: Annotated[int | None, typer.Option(min=1, help="The number of the last screenshot to save.")] = None,
):
    """Play a whole game, print its messages' heights in px, and save what the first person saw."""
    if game not in NAMES:
        raise typer.BadParameter(f"the games are {', '.join(NAMES)}")
    sizes = table_sizes(game)
    if players is not None and players not in sizes:
        raise typer.BadParameter(f"{game} seats {sizes[0]} to {sizes[-1]}")
    if computers >= (players or sizes[0]):
        raise typer.BadParameter("--computers must leave a seat for a person")
    if out and players is None:
        raise typer.BadParameter("--out needs --players")
    options = dict(map(_start_option, option or ()))

    async def run():
        async with open_phone() as phone:
            print(f"{'players':>7}  {'kind':<10}{'count':>7}{'median':>8}{'95th':>8}{'tallest':>8}")
            for size in [players] if players else sizes:
                albums = [
                    await play(game, size, seed + at, pictures=not text, computers=computers, locale=locale, **options)
                    for at in range(games)
                ]
                for kind, (count, median, p95, tallest) in (await figures(phone, albums)).items():
                    print(f"{size:>7}  {kind:<10}{count:>7}{median:>8}{p95:>8}{tallest:>8}", flush=True)
            if out:
                await _save(phone, albums[0], out, slice(first - 1, last), sheets)

    asyncio.run(run())


def _start_option(typed):
    name, equals, value = typed.partition("=")
    if not equals:
        raise typer.BadParameter(f"--option takes NAME=VALUE, not {typed}")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value


async def _save(phone, album, folder, wanted, sheets):
    folder.mkdir(parents=True, exist_ok=True)
    for path in [path for pattern in EARLIER_OUTPUT for path in folder.glob(pattern)]:
        path.unlink()
    for kind, messages in album.messages.items():
        heights = await phone.heights(messages)
        tallest = messages[heights.index(max(heights))]
        await phone.save_message(tallest, folder / f"tallest-{kind.lower().replace(' ', '-')}.png")
    paths = await save_shots(phone, list(enumerate(album.shots, 1))[wanted], folder)
    if sheets:
        save_contact_sheets(paths, folder)
    print(f"Saved {len(paths)} of {len(album.shots)} screenshots in {folder}")


typer.run(main)
