"""Effects compiled into steps, each with a path by which a state can say that it is still to resolve."""

from dataclasses import dataclass, replace

from rules.terrors.cards.vocabulary import (
    DESTROYS,
    FREE,
    PICKS,
    SCALED,
    VERBS,
    Clause,
    Condition,
    Cost,
    Count,
    Effect,
    Filter,
    Ongoing,
    Sentence,
)
from rules.terrors.text.cards import Phrase, clause_phrase, effect_phrase, offer_phrase

NO_SOURCE = -1
"""A source is a place among the cards in play, this, or `relic_source(card)`."""


def relic_source(card: int) -> int:
    """Its own inverse."""
    return -2 - card


@dataclass(frozen=True, slots=True)
class Step:
    path: str
    """The set and the word in its pack, such as "base/monsters/3/play/0/draw", or the name of a rule's own step.

    States store it, so changing one takes a migration.
    """
    verb: str
    owner: str = ""
    """The name of the card, ability, overlord or Haven. Empty for a rule's own step."""
    amount: int = 1
    per: Count | None = None
    only: Filter | None = None
    zones: tuple[str, ...] = ()
    when: Condition | None = None
    cost: Cost = FREE
    branches: tuple["Program", ...] = ()
    labels: tuple[Phrase, ...] = ()
    must: bool = False
    each: int = 0
    """For "that many": its amount starts at 0, and grows by this with each card that is picked before it."""
    feeds: "Program" = ()
    """The steps that count this one's picks as "that many"."""


Program = tuple[Step, ...]

PLAY_ALL = Step("play_all", "play_all")
RISE = Step("rise", "rise")
FORCED_DISCARD = Step("forced_discard", "discard")
MAKE_ROOM = Step("make_room", "make_room")
REFILL = Step("refill", "refill")
RULE_STEPS = (PLAY_ALL, RISE, FORCED_DISCARD, MAKE_ROOM, REFILL)


def verbs_of(program: Program) -> set[str]:
    """Every verb that a program may reach, with `count_OF` for its counts and `from_ZONE` for its zones."""
    found: set[str] = set()
    for step in program:
        found.add(step.verb)
        found.update(*map(verbs_of, step.branches), (f"from_{zone}" for zone in step.zones))
        found.update(f"count_{count.of}" for count in (step.per, step.when) if count)
    return found


class Compiler:
    def __init__(self) -> None:
        self.steps = {step.path: step for step in RULE_STEPS}

    def effect(self, effect: Effect, path: str, owner: str, relic: bool = False) -> Program:
        """From the end, so that a step knows those that it feeds."""
        program: Program = ()
        feeds: Program = ()
        for index, sentence in reversed(list(enumerate(effect))):
            steps = self._clause(sentence, f"{path}/{index}", owner, relic, feeds)
            program, feeds = steps + program, tuple(step for step in steps if step.each)
        return program

    def ongoing(self, tables: tuple[Ongoing, ...], path: str, owner: str, relic: bool = False) -> Program:
        """A step for each. A trigger's verb is `on_OCCASION`, and it is pending from when it is set off."""
        return tuple(self._ongoing(each, f"{path}/ongoing/{index}", owner, relic) for index, each in enumerate(tables))

    def _ongoing(self, table: Ongoing, path: str, owner: str, relic: bool) -> Step:
        if not table.whenever:
            verb = "cheaper" if table.cheaper else "extra_draw"
            return Step(path, verb, owner, getattr(table, verb), only=table.only)
        then, label = self.effect(table.then, f"{path}/then", owner, relic), effect_phrase(table.then, relic)
        return self._add(Step(path, f"on_{table.whenever}", owner, only=table.only, branches=(then,), labels=(label,)))

    def payment(self, cost: Cost, path: str, owner: str) -> Program:
        """The part of a price that is paid in cards."""
        verbs = {"discard": "discard", "destroy": "sacrifice", "destroy_this": "destroy_this"}
        return tuple(
            self._add(Step(f"{path}/{word}", verb, owner, amount))
            for word, verb in verbs.items()
            if (amount := int(getattr(cost, word)))
        )

    def _add(self, step: Step) -> Step:
        self.steps[step.path] = step
        return step

    def _clause(self, clause: Clause, path: str, owner: str, relic: bool, feeds: Program = ()) -> Program:
        program = tuple(self._verb(clause, verb, f"{path}/{verb}", owner) for verb in VERBS if getattr(clause, verb))
        if feeds:
            program = (*program[:-1], self._add(replace(program[-1], feeds=feeds)))
        otherwise: Program = ()
        if isinstance(clause, Sentence):
            if clause.choose:
                options = enumerate(clause.choose)
                branches = tuple(
                    self._clause(option, f"{path}/choose/{index}", owner, relic) for index, option in options
                )
                labels = tuple(clause_phrase(option, relic) for option in clause.choose)
                program += (self._add(Step(f"{path}/choose", "choose", owner, branches=branches, labels=labels)),)
            if clause.otherwise:
                otherwise = self._clause(clause.otherwise, f"{path}/otherwise", owner, relic)
        if cost := clause.pay:
            paid, label = self.payment(cost, f"{path}/pay", owner) + program, offer_phrase(cost, clause, relic)
            program = (self._add(Step(f"{path}/pay", "pay", owner, cost=cost, branches=(paid,), labels=(label,))),)
        if clause.when:
            program = (self._add(Step(f"{path}/when", "when", owner, when=clause.when, branches=(program, otherwise))),)
        return program

    def _verb(self, clause: Clause, verb: str, path: str, owner: str) -> Step:
        if verb == "deliver":
            return self._add(Step(path, f"deliver_{clause.deliver}", owner))
        amount = int(getattr(clause, verb))
        if verb in SCALED and isinstance(clause, Sentence) and clause.that_many:
            return self._add(Step(path, verb, owner, 0, each=amount))
        per = clause.per if verb in SCALED else None
        only = clause.only if verb in PICKS else None
        zones = clause.zones if verb == "destroy" else ()
        return self._add(Step(path, verb, owner, amount, per, only, zones, must=clause.must and verb in DESTROYS))
