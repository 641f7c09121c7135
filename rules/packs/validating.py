"""From tidy data to a pack, or to as many of its problems as can be known at once."""

from typing import Any, TypeVar

from pydantic import ValidationError

from rules.packs.faults import Fault, Place, faults_in
from rules.packs.model import Pack, PackError
from rules.packs.shapes import shape_of
from rules.packs.words import quoted

P = TypeVar("P", bound=Pack)

_PASSES = 4


def validate(data: dict[str, Any], pack_type: type[P]) -> P:
    """A model compares cards only once each is sound, so faults are patched over to reach those checks too."""
    problems: list[str] = []
    patched_cards: set[str] = set()
    for attempt in range(_PASSES):
        try:
            pack = pack_type.model_validate(data)
        except ValidationError as error:
            faults = faults_in(error, Place(data, shape_of(pack_type)))
        else:
            if attempt == 0:
                return pack
            break
        news = [fault for fault in faults if attempt == 0 or fault.kind == "value_error"]
        problems += [line for fault in news for line in fault.sentences() if not _concerns(line, patched_cards)]
        patched_cards |= {quoted(fault.place.card.name) for fault in faults if fault.place.card}
        patches = sum(map(_patch, faults))
        if not patches:
            break
    raise PackError(problems)


def _concerns(problem: str, cards: set[str]) -> bool:
    """What is said of a patched card may be the patch's doing."""
    subject = problem.partition("Did you mean")[0]
    return any(card in subject for card in cards)


def _patch(fault: Fault) -> bool:
    place, card = fault.place, fault.place.card
    if place.parent is None:
        return False
    table, bound = place.parent.value, fault.facts.get("ge", fault.facts.get("le"))
    if fault.kind == "extra_forbidden":
        table.pop(place.key, None)
        if fault.suggestion:
            table[fault.suggestion] = place.value
    elif fault.suggestion or bound is not None:
        table[place.key] = fault.suggestion or bound
    elif isinstance(place.value, str) and "max_length" in fault.facts:
        table[place.key] = place.value[: fault.facts["max_length"]]
    elif card and place.shape.words:
        table[place.key] = place.shape.words[0]
    elif card and (inner := place.path[len(card.path) :]) and (inner[1:] or isinstance(place.value, dict)):
        card.value.pop(inner[0], None)
    else:
        return False
    return True
