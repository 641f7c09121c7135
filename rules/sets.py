"""Which options put the card sets that someone asks for on the table."""

from collections.abc import Collection

from rules.game import AnyGame, Options, Refusal
from rules.text import Listing, Text

NO_EXPANSION = "none"
"""Typed in place of an expansion."""


def fitted(game: type[AnyGame], options: Options, sets: Collection[str], expansion: bool | None = None) -> Options:
    """The plainest change to `options` that brings in these `sets`, and a second set or none if `expansion` says so.

    Raises `Refusal` rather than change an option that was given.
    """
    present = game.sets_for(options)
    if expansion or len(sets) > 1:
        wanted = game.house_sets
    elif expansion is None and set(sets) <= set(present):
        return options
    else:
        wanted = tuple(sets) or present[:1]
    changes = game.choosing(wanted)
    if changes is None:
        text = Text("{name} is an expansion, so it cannot be played without a base set.", name=wanted[0])
        raise Refusal("pack", text)
    given = {name: getattr(options, name) for name in options.model_fields_set}
    if against := [name for name in changes if given.get(name, changes[name]) != changes[name]]:
        raise Refusal(
            "pack",
            Text(
                "The options given do not put {sets} on the table. Leave out {options}.",
                sets=Listing(wanted) if expansion is not False else Text("{name} alone", name=wanted[0]),
                options=Listing(against),
            ),
        )
    return options.model_validate(given | changes)
