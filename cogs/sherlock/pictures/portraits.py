"""A suspect's portrait, put together from a place, an animal and an object."""

from PIL.Image import Image

from cogs.common.art.cache import master, part
from cogs.common.art.drawing import ornament, read_svg
from rules.sherlock.cards import Suspect

SIZE = (198, 234)


@part
def portrait(suspect: Suspect) -> Image:
    animal, place, thing = (feature.replace(" ", "-") for feature in suspect)
    nose = f"{animal}-nose"
    details = (thing, nose, "frame") if thing == "moustache" else (nose, thing, "frame")
    image = _layer(f'<use href="#{place}" clip-path="url(#canvas)"/>').copy()
    for layer in (_sitter(animal), _layer("".join(f'<use href="#{detail}"/>' for detail in details))):
        image.paste(layer, mask=layer)
    return image


@master
def _layer(markup: str) -> Image:
    return ornament(read_svg("cogs.sherlock.pictures", "portraits.svg") + markup, *SIZE, "-8 -8 276 326")


def _sitter(animal: str) -> Image:
    return _layer(f'<g clip-path="url(#canvas)" filter="url(#halo)"><use href="#coat"/><use href="#{animal}"/></g>')
