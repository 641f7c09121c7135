"""Effects compiled into numbered steps, so that a state can say which are still to resolve."""

from dataclasses import dataclass

from rules.terrors.cards.vocabulary import (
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
    Sentence,
)
from rules.terrors.text.cards import body_text, capital, clause_text, cost_text

Pending = tuple[int, int, int]
"""A step's number, how much of it is left, and its source."""
Program = tuple[int, ...]
"""Step numbers, in order."""

NO_SOURCE = -1
"""A source is a position among the cards in play, this, or `relic_source(card)`."""


def relic_source(card: int) -> int:
    """Its own inverse."""
    return -2 - card


@dataclass(frozen=True, slots=True)
class Step:
    verb: str
    owner: str
    amount: int = 1
    per: Count | None = None
    only: Filter | None = None
    zones: tuple[str, ...] = ()
    when: Condition | None = None
    cost: Cost = FREE
    branches: tuple[Program, ...] = ()
    labels: tuple[str, ...] = ()


RULE_STEPS = (
    Step("play_all", "Play all"),
    Step("rise", "Haunt"),
    Step("discard", "Your foe's curse"),
    Step("make_room", "Three Relics at most"),
    Step("refill", "The Street"),
)
PLAY_ALL, RISE, FORCED_DISCARD, MAKE_ROOM, REFILL = range(len(RULE_STEPS))


class Compiler:
    def __init__(self) -> None:
        self.steps = list(RULE_STEPS)

    def effect(self, effect: Effect, owner: str, price: Cost = FREE) -> Program:
        return self._payment(price, owner) + tuple(step for each in effect for step in self._clause(each, owner))

    def verbs(self, program: Program) -> set[str]:
        """Every verb that a program may reach, with `count_OF` for its counts and `from_ZONE` for its zones."""
        found: set[str] = set()
        for step in (self.steps[number] for number in program):
            found.add(step.verb)
            found.update(*map(self.verbs, step.branches), (f"from_{zone}" for zone in step.zones))
            found.update(f"count_{count.of}" for count in (step.per, step.when) if count)
        return found

    def _add(self, step: Step) -> int:
        self.steps.append(step)
        return len(self.steps) - 1

    def _payment(self, cost: Cost, owner: str) -> Program:
        """The part of a price that is paid in cards."""
        amounts = {"discard": cost.discard, "sacrifice": cost.destroy, "destroy_this": int(cost.destroy_this)}
        return tuple(self._add(Step(verb, owner, amount)) for verb, amount in amounts.items() if amount)

    def _clause(self, clause: Clause, owner: str) -> Program:
        program = tuple(self._verb(clause, verb, owner) for verb in VERBS if getattr(clause, verb))
        otherwise: Program = ()
        if isinstance(clause, Sentence):
            if clause.choose:
                branches = tuple(self._clause(option, owner) for option in clause.choose)
                labels = tuple(map(clause_text, clause.choose))
                program += (self._add(Step("choose", owner, branches=branches, labels=labels)),)
            if clause.otherwise:
                otherwise = self._clause(clause.otherwise, owner)
        if clause.pay:
            paid = self._payment(clause.pay, owner) + program
            label = f"{capital(cost_text(clause.pay))}: {body_text(clause)}"
            program = (self._add(Step("pay", owner, cost=clause.pay, branches=(paid,), labels=(label,))),)
        if clause.when:
            program = (self._add(Step("when", owner, when=clause.when, branches=(program, otherwise))),)
        return program

    def _verb(self, clause: Clause, verb: str, owner: str) -> int:
        if verb == "deliver":
            return self._add(Step(f"deliver_{clause.deliver}", owner))
        per = clause.per if verb in SCALED else None
        only = clause.only if verb in PICKS else None
        zones = clause.zones if verb == "destroy" else ()
        return self._add(Step(verb, owner, int(getattr(clause, verb)), per, only, zones))
