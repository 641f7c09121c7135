"""`python -m tests.languages`: brings the catalogues up to date, or starts a new one."""

from typing import Annotated

import typer

from cogs import locales
from tests.languages.catalogues import faults, new_catalogue, save, untranslated, updated


def main(codes: Annotated[list[str] | None, typer.Argument(help="Such as it or pt-BR. By default, all.")] = None):
    """Give each catalogue the source's sentences, and list its faults."""
    for code in codes or locales.CODES[1:]:
        catalogue = updated(locales.catalogue(code) if code in locales.CODES else new_catalogue(code))
        save(code, catalogue)
        for entry, fault in faults(catalogue):
            print(f"{code}: {entry.id!r}: {fault}")
        print(f"{code}: {len(untranslated(catalogue))} of {len(catalogue)} entries are untranslated")


typer.run(main)
