"""From a row of pieces to an effect's tables.

"If", a price and an option reach over whatever "and", "then", a comma or a semicolon joins on, and "For each" over all
but "then". Where a person could have meant a shorter or a longer reach, both are built, and they are asked.
"""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from rules.packs.phrases.grammar import Meaning
from rules.packs.phrases.phrasebook import PhraseError
from rules.terrors.cards.vocabulary import COUNTABLE, DESTROYS, GAINS, PICKS, SCALED, USUAL_ZONES, VERBS

Table = dict[str, Any]

_USUAL_KINDS = {"haunt": "monster", "haunted": "monster", "horde": "monster"}
_USUAL_KINDS |= dict.fromkeys(("destroy_relic", "relics", "foe-relics"), "relic")
"""What these words print where their filter names no kind."""
_TOKENS = ("power", "coin", "armor", "terror")
"""It makes no difference when these are gained."""
_ONLY_RELICS = 'of the foe\'s cards, only Relics can be counted or destroyed. Write "Relic".'


class _DoesNotFit(PhraseError):
    """Two things cannot share a table."""


def effect_of(pieces: Iterable[Meaning], far: bool) -> list[Table]:
    """With `far`, whatever has a doubtful reach reaches as far as it could."""
    return _Reader(_conditions_first(list(pieces), far), far).effect()


def _conditions_first(pieces: list[Meaning], far: bool) -> list[Meaning]:
    """An "if" that ends its sentence, as in "+2 Power if you have a Relic in play", is moved before what it governs."""
    start = 0
    for place, piece in enumerate(pieces):
        if piece.get("mark") == ".":
            start = place
        elif place and "when" in piece and "joint" not in piece and _ends_sentence(pieces, place):
            governed = pieces[start:place]
            if not all(each.keys() & {"verb", "per", "pay"} for each in governed):
                raise PhraseError('it is unclear what the last "if" belongs to. Put it before that effect.')
            if not far and all("verb" in each for each in governed):
                start = place - 1
            moved = [_after(".", piece), _after(":", pieces[start]), *pieces[start + 1 : place]]
            following = [each if each.get("joint") == "or" else _after(".", each) for each in pieces[place + 1 :][:1]]
            pieces[start : place + 2] = moved + following
    return pieces


def _after(mark: str, piece: Meaning) -> Meaning:
    return {word: value for word, value in piece.items() if word != "joint"} | {"mark": mark}


def _ends_sentence(pieces: list[Meaning], place: int) -> bool:
    """A semicolon or "and" after a condition shows as well as a full stop that it introduces nothing."""
    following = pieces[place + 1] if place + 1 < len(pieces) else {"mark": "."}
    return following["mark"] in (".", ";") or following.get("joint") == "and"


class _Reader:
    def __init__(self, pieces: Iterable[Meaning], far: bool) -> None:
        self._pieces = deque(pieces)
        self._far = far

    def effect(self) -> list[Table]:
        tables: list[Table] = []
        while self._pieces:
            first = self._pieces[0]
            if first.get("joint") == "or":
                raise PhraseError('"or" needs "Choose" before it, as in "Choose: +3 Power; or +2 Coin."')
            if "otherwise" in first:
                raise PhraseError('"Otherwise" must follow a sentence that begins with "If".')
            if "when" in first or "pay" in first:
                tables.append(self._governed())
                continue
            table = {"choose": self._options()} if "choose" in first else self._part()
            if "that_many" in table and not (tables and _last_word(tables[-1]) in COUNTABLE):
                raise PhraseError('"That many times" must follow a phrase that picks cards, such as "Discard 2 cards."')
            if not (tables and _absorbs(tables[-1], table, apart=first.get("mark") == ".")):
                tables.append(table)
        return [_finished(table) for table in tables]

    def _governed(self, whole_sentence: bool = True) -> Table:
        """A condition and a price, if any, with all that they reach over."""
        table: Table = {}
        if "when" in self._next():
            table["when"] = _count(self._pieces.popleft()["when"])
        if "pay" in self._next():
            table["pay"] = price_of(self._pieces.popleft()["pay"])
            if "joint" in self._next() and self._next()["joint"] != "then":
                raise PhraseError('"if you do" follows a price, as in "You may pay 1 Coin; if you do: +2 Power."')
        body: Table = {}
        while not body or self._goes_on():
            if "choose" in self._next() and whole_sentence:
                body["choose"] = self._options()
                break
            part = self._part()
            if "that_many" in part:
                raise PhraseError('"That many times" must begin a sentence of its own.')
            body = _joined(body, part)
        if whole_sentence and "when" in table and self._pieces and "otherwise" in self._pieces[0]:
            self._pieces.popleft()
            body["otherwise"] = _finished(self._governed(whole_sentence=False))
        return table | body

    def _options(self) -> list[Table]:
        self._pieces.popleft()
        options = [self._governed(whole_sentence=False)]
        while self._pieces and self._pieces[0].get("joint") == "or":
            options.append(self._governed(whole_sentence=False))
        if len(options) == 1:
            raise PhraseError('"Choose" needs "or" between its options, as in "Choose: +3 Power; or +2 Coin."')
        return [_finished(option) for option in options]

    def _part(self) -> Table:
        """One action, or the several that one count multiplies."""
        if "per" in self._next() or "that_many" in self._next():
            table = _multiplier(self._pieces.popleft())
            return table | self._scalables()
        if (length := self._multiplied_afterwards()) and (length == 1 or self._far):
            actions = [self._action() for _ in range(length)]
            return _multiplier(self._pieces.popleft()) | _all_of(actions)
        return self._action()

    def _scalables(self) -> Table:
        if self._next().get("verb") not in SCALED:
            raise PhraseError("only Power, Coin, Armor, Terror, Restore, the foe's lost health and draws multiply.")
        actions = [self._action()]
        while self._goes_on() and self._pieces[0].get("verb") in SCALED:
            if self._pieces[0].get("joint") == "then" and not self._far:
                break
            actions.append(self._action())
        return _all_of(actions)

    def _multiplied_afterwards(self) -> int:
        """How many actions "for each" follows, as in "+1 Power for each card in your hand"."""
        pieces = list(self._pieces)
        for place, piece in enumerate(pieces):
            if place and "per" in piece and not piece.get("joint") and piece["mark"] in ("", ","):
                following = pieces[place + 1] if place + 1 < len(pieces) else {}
                leads = following.get("verb") in SCALED and not following.get("joint")
                return 0 if leads and following["mark"] != "." else place
            if piece.get("verb") not in SCALED or (place and not self._joins(piece)):
                break
        return 0

    def _action(self) -> Table:
        if "verb" not in (piece := self._next()):
            raise PhraseError('one "If", price, "Choose" or "For each" is too many here. End the sentence before it.')
        self._pieces.popleft()
        if self._pieces and self._pieces[0]["mark"] == ":":
            raise PhraseError("a colon follows something that cannot be a price here. Put a full stop instead.")
        verb = piece["verb"]
        if not piece.get("amount", 1):
            raise PhraseError("an amount of 0 does nothing. Leave that phrase out.")
        table = {verb: piece.get("amount", 1)}
        if "as_many" in piece:
            table["that_many"] = True
        if verb in PICKS:
            if verb == "destroy_relic" and not piece["only"].keys() & {"kind", "named"}:
                raise PhraseError(_ONLY_RELICS)
            table["only"] = {verb: _with_kind(verb, piece["only"])}
        if verb in DESTROYS:
            table["must"] = piece.get("must", False)
        if "zones" in piece:
            table["zones"] = sorted(set(piece["zones"]), key=(*USUAL_ZONES, "play").index)
        return table

    def _next(self) -> Meaning:
        if not self._pieces:
            raise PhraseError('this ends without saying what happens. Add an effect, such as "+2 Power."')
        return self._pieces[0]

    def _goes_on(self) -> bool:
        return bool(self._pieces) and "otherwise" not in self._pieces[0] and self._joins(self._pieces[0])

    def _joins(self, piece: Meaning) -> bool:
        if piece.get("joint") in ("and", "then"):
            return piece["mark"] != "." or self._far
        return not piece.get("joint") and piece["mark"] in (",", ";") and "when" not in piece


def price_of(payments: Meaning) -> Table:
    return {word: amount for word, amount in payments.items() if word != "as_relic"}


def _multiplier(head: Meaning) -> Table:
    return {"per": _count(head["per"]) | {"every": head.get("every", 1)}} if "per" in head else {"that_many": True}


def _count(counted: Meaning) -> Table:
    count = dict(counted)
    if (count["of"], count.get("kind")) == ("play", "relic"):
        count["of"] = "relics"
    if count["of"] == "foe-relics" and not count.keys() & {"kind", "named"}:
        raise PhraseError(_ONLY_RELICS)
    if count["of"] in ("horde", "haunted") and count.get("kind") == "relic":
        raise PhraseError("a Relic is never Haunted, nor in a Horde.")
    if count.get("kind") == _USUAL_KINDS.get(count["of"], ""):
        del count["kind"]
    if "unclear" in count:
        raise PhraseError('write "at least {unclear}", "at most {unclear}" or "exactly {unclear}".'.format_map(count))
    if "exactly" in count:
        count |= dict.fromkeys(("at_least", "at_most"), count.pop("exactly"))
    if count.get("at_least", 0) > count.get("at_most", count.get("at_least", 0)):
        raise PhraseError("the smaller number of a range comes first.")
    return count


def _verbs(table: Table) -> list[str]:
    return [verb for verb in VERBS if verb in table]


def _last_word(table: Table) -> str | None:
    return None if table.keys() & {"choose", "otherwise"} else _verbs(table)[-1]


def _all_of(actions: list[Table]) -> Table:
    table: Table = {}
    for action in actions:
        table = _joined(table, action)
    return table


def _absorbs(table: Table, following: Table, apart: bool) -> bool:
    """Joins a sentence to the table before it if they are printed alike either way, as a pack would be written."""
    if table.keys() & {"when", "pay", "choose"} or following.keys() & {"per", "that_many"}:
        return False
    earlier, later = _verbs(table), _verbs(following)
    if later and later[0] in GAINS and (apart or earlier[-1] not in GAINS):
        return False
    if later and later[0] not in GAINS and VERBS.index(later[0]) <= VERBS.index(earlier[-1]):
        return False
    with suppress(_DoesNotFit):
        table |= _joined(table, following)
        return True
    return False


def _joined(table: Table, part: Table) -> Table:
    """One table resolves its words in a fixed order, and has one `per`, one `only` and one `must` for them all."""
    earlier, later = _verbs(table), _verbs(part)
    if not earlier or not later:
        return table | part
    advice = "Make them two sentences, each with its own beginning."
    if set(earlier) & set(later):
        raise _DoesNotFit(f"one sentence does the same thing twice. {advice}")
    if VERBS.index(later[0]) < VERBS.index(earlier[-1]) and not (
        earlier[-1] in SCALED or (later[-1] in _TOKENS and "per" not in part)
    ):
        raise _DoesNotFit(f"within one sentence, the game does things in the order of the sheet Phrases. {advice}")
    scaled = [each for each in (table, part) if each.keys() & SCALED]
    if len(scaled) == 2 and any(table.get(word) != part.get(word) for word in ("per", "that_many")):
        raise _DoesNotFit(f'"For each" multiplies all that one sentence gains, or none of it. {advice}')
    if "must" in table and "must" in part and table["must"] != part["must"]:
        raise _DoesNotFit(f"one sentence both may and must destroy. {advice}")
    picks = table.get("only", {}) | part.get("only", {})
    if _shared_filter(picks) is None:
        raise _DoesNotFit(f"one sentence picks two different sorts of cards. {advice}")
    return table | part | {"only": picks}


def _with_kind(verb: str, only: Table) -> Table:
    return {"kind": _USUAL_KINDS[verb], **only} if verb in _USUAL_KINDS else only


def _shared_filter(picks: dict[str, Table]) -> Table | None:
    """The plainest filter that makes each verb pick the cards that it names."""
    first = next(iter(picks.values()), {})
    for only in ({word: value for word, value in first.items() if word != "kind"}, first):
        if all(_with_kind(verb, only) == named for verb, named in picks.items()):
            return only
    return None


def _finished(table: Table) -> Table:
    """Until now, `only` has held a filter for each verb."""
    return table | {"only": _shared_filter(table.get("only", {})) or None}
