"""The line-up: six numbered portraits."""

from PIL.Image import Image

from cogs.common.art.badges import Badge, badge
from cogs.common.art.cache import master, part
from cogs.common.art.drawing import ornament, put, read_svg
from cogs.common.art.palette import CREAM, INK
from cogs.common.art.table import WIDTH, alt_text, baize, jpeg
from cogs.common.screens.screen import Picture
from rules.sherlock.cards import Suspect
from rules.sherlock.text.cards import SUSPECT_NAMES
from rules.sherlock.view import View

_COLUMNS = 3
# Low enough for a whole round, with its text and reactions, to fit one phone screen.
_HEIGHT = 560
_PORTRAIT = (212, 250)
_ACROSS, _DOWN = 260, 254


def lineup_picture(view: View) -> Picture:
    """It shows nothing of the alibis, so it stays the same all round."""
    entries = (f"{number}: {SUSPECT_NAMES[suspect]}." for number, suspect in enumerate(view.lineup, 1))
    return Picture(_draw, view.lineup, alt_text(["The suspects.", *entries]))


@master
def _layer(markup: str) -> Image:
    return ornament(read_svg(__name__, "portraits.svg") + markup, *_PORTRAIT, "-8 -8 276 326")


def _sitter(animal: str) -> Image:
    return _layer(f'<g clip-path="url(#canvas)" filter="url(#halo)"><use href="#coat"/><use href="#{animal}"/></g>')


@part
def portrait(suspect: Suspect) -> Image:
    animal, place, thing = (feature.replace(" ", "-") for feature in suspect)
    nose = f"{animal}-nose"
    details = (thing, nose, "frame") if thing == "moustache" else (nose, thing, "frame")
    image = _layer(f'<use href="#{place}" clip-path="url(#canvas)"/>').copy()
    for layer in (_sitter(animal), _layer("".join(f'<use href="#{detail}"/>' for detail in details))):
        image.paste(layer, mask=layer)
    return image


def _draw(lineup: tuple[Suspect, ...]) -> bytes:
    canvas = baize(_HEIGHT)
    for place, suspect in enumerate(lineup):
        row, column = divmod(place, _COLUMNS)
        x, y = WIDTH / 2 + (column - 1) * _ACROSS, _HEIGHT / 2 + (row - 0.5) * _DOWN - 2
        put(canvas, portrait(suspect), x, y)
        put(canvas, badge(Badge(CREAM, str(place + 1), INK), 64), x - 104, y + 88)
    return jpeg(canvas)
