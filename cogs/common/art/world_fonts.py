"""The fonts for scripts and emoji that the house typefaces lack.

resvg draws these, because Pillow joins and orders letters only on systems that have FriBiDi.
"""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from threading import Lock
from xml.sax.saxutils import escape

import regex
import resvg_py
from PIL import Image as Images
from PIL.Image import Image
from PIL.ImageFont import FreeTypeFont, Layout

_NOTO = files("manimgx_fonts")
_EMOJI = str(_NOTO / "NotoEmoji[wght].ttf")
_FONTS = (
    str(_NOTO / "NotoSans[wght].ttf"),
    *sorted(str(font) for font in _NOTO.iterdir() if regex.match(r"NotoSans\w+\[", font.name)),
    str(files("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf"),
    _EMOJI,
)
_SHOWN_AS_EMOJI = regex.compile(r"[\p{Emoji_Presentation}\ufe0f\u20e3]")
_NEEDS_NO_GLYPH = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_MARGIN = 0.05
"""In ems, on each side of a run's ink."""
_freetype = Lock()


@cache
def _opened(font: str) -> FreeTypeFont:
    return FreeTypeFont(font, 20, layout_engine=Layout.BASIC)


@lru_cache(maxsize=4096)
def _shape(font: str, character: str) -> int:
    with _freetype:
        return hash(bytes(_opened(font).getmask(character)))


def is_emoji(cluster: str) -> bool:
    return _SHOWN_AS_EMOJI.search(cluster) is not None


def has(font: str, cluster: str) -> bool:
    return all(_shape(font, each) != _shape(font, "\U0010ffff") for each in _NEEDS_NO_GLYPH.sub("", cluster))


@lru_cache(maxsize=4096)
def font_for(cluster: str) -> str | None:
    return next((font for font in ((_EMOJI, *_FONTS) if is_emoji(cluster) else _FONTS) if has(font, cluster)), None)


def draw(text: str, font: str, size: int, height: int, baseline: int) -> Image:
    """A mask of one run of text, as wide as its ink and a margin."""
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size * (2 * len(text) + 12)}" height="{height}">'
        f'<text x="{size}" y="{baseline}" font-size="{size}" font-weight="500" '
        f'font-family="{_opened(font).getname()[0]}">{escape(text)}</text></svg>'
    )
    drawn = resvg_py.svg_to_bytes(svg_string=document, skip_system_fonts=True, font_files=[font])
    mask = Images.open(BytesIO(drawn)).getchannel("A")
    left, _, right, _ = mask.getbbox() or (size, 0, size, 0)
    margin = max(1, round(size * _MARGIN))
    return mask.crop((left - margin, 0, right + margin, height))
