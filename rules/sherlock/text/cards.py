"""Suspects and alibis in words. Each phrase is written out whole, since its parts must agree in other languages."""

from collections.abc import Sequence

from rules.sherlock.cards import MORIARTY, Suspect
from rules.text import Text

FEATURE_NAMES = {
    "tiger": Text("tiger"),
    "elephant": Text("elephant"),
    "owl": Text("owl"),
    "library": Text("library"),
    "garden": Text("garden"),
    "drawing room": Text("drawing room"),
    "top hat": Text("top hat"),
    "moustache": Text("moustache"),
    "monocle": Text("monocle"),
}

CLEARANCES = {
    "tiger": Text("tigers are cleared"),
    "elephant": Text("elephants are cleared"),
    "owl": Text("owls are cleared"),
    "library": Text("the library is cleared"),
    "garden": Text("the garden is cleared"),
    "drawing room": Text("the drawing room is cleared"),
    "top hat": Text("top hats are cleared"),
    "moustache": Text("moustaches are cleared"),
    "monocle": Text("monocles are cleared"),
}
"""An alibi as it is announced. "No monocle" could be read as clearing those without one."""

ALIBI_NAMES = {
    "tiger": Text("the tiger alibi"),
    "elephant": Text("the elephant alibi"),
    "owl": Text("the owl alibi"),
    "library": Text("the library alibi"),
    "garden": Text("the garden alibi"),
    "drawing room": Text("the drawing room alibi"),
    "top hat": Text("the top hat alibi"),
    "moustache": Text("the moustache alibi"),
    "monocle": Text("the monocle alibi"),
}

REPEAT_NAMES = {
    "tiger": Text("the repeated tiger alibi"),
    "elephant": Text("the repeated elephant alibi"),
    "owl": Text("the repeated owl alibi"),
    "library": Text("the repeated library alibi"),
    "garden": Text("the repeated garden alibi"),
    "drawing room": Text("the repeated drawing room alibi"),
    "top hat": Text("the repeated top hat alibi"),
    "moustache": Text("the repeated moustache alibi"),
    "monocle": Text("the repeated monocle alibi"),
}

SUSPECT_NAMES = {
    Suspect("tiger", "library", "top hat"): Text("the tiger in the library with a top hat"),
    Suspect("tiger", "library", "moustache"): Text("the tiger in the library with a moustache"),
    Suspect("tiger", "library", "monocle"): Text("the tiger in the library with a monocle"),
    Suspect("tiger", "garden", "top hat"): Text("the tiger in the garden with a top hat"),
    Suspect("tiger", "garden", "moustache"): Text("the tiger in the garden with a moustache"),
    Suspect("tiger", "garden", "monocle"): Text("the tiger in the garden with a monocle"),
    Suspect("tiger", "drawing room", "top hat"): Text("the tiger in the drawing room with a top hat"),
    Suspect("tiger", "drawing room", "moustache"): Text("the tiger in the drawing room with a moustache"),
    Suspect("tiger", "drawing room", "monocle"): Text("the tiger in the drawing room with a monocle"),
    Suspect("elephant", "library", "top hat"): Text("the elephant in the library with a top hat"),
    Suspect("elephant", "library", "moustache"): Text("the elephant in the library with a moustache"),
    Suspect("elephant", "library", "monocle"): Text("the elephant in the library with a monocle"),
    Suspect("elephant", "garden", "top hat"): Text("the elephant in the garden with a top hat"),
    Suspect("elephant", "garden", "moustache"): Text("the elephant in the garden with a moustache"),
    Suspect("elephant", "garden", "monocle"): Text("the elephant in the garden with a monocle"),
    Suspect("elephant", "drawing room", "top hat"): Text("the elephant in the drawing room with a top hat"),
    Suspect("elephant", "drawing room", "moustache"): Text("the elephant in the drawing room with a moustache"),
    Suspect("elephant", "drawing room", "monocle"): Text("the elephant in the drawing room with a monocle"),
    Suspect("owl", "library", "top hat"): Text("the owl in the library with a top hat"),
    Suspect("owl", "library", "moustache"): Text("the owl in the library with a moustache"),
    Suspect("owl", "library", "monocle"): Text("the owl in the library with a monocle"),
    Suspect("owl", "garden", "top hat"): Text("the owl in the garden with a top hat"),
    Suspect("owl", "garden", "moustache"): Text("the owl in the garden with a moustache"),
    Suspect("owl", "garden", "monocle"): Text("the owl in the garden with a monocle"),
    Suspect("owl", "drawing room", "top hat"): Text("the owl in the drawing room with a top hat"),
    Suspect("owl", "drawing room", "moustache"): Text("the owl in the drawing room with a moustache"),
    Suspect("owl", "drawing room", "monocle"): Text("the owl in the drawing room with a monocle"),
}


def target_name(lineup: Sequence[Suspect], target: int) -> Text:
    return Text("Moriarty") if target == MORIARTY else SUSPECT_NAMES[lineup[target]]
