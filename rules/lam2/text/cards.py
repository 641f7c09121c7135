"""A card's rules text, generated from its effects so that the two cannot disagree."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from rules.lam2.cards.faces import CardFace
from rules.lam2.cards.vocabulary import Effect, Lasting, Reaction
from rules.lam2.text.clauses import action, clause
from rules.lam2.text.nouns import some
from rules.text import Listing, Text

FACTION_TITLES = {"hero": Text("Heroes"), "monster": Text("Monsters")}
PROTECTION = Text("Other skills cannot move this card from a neighborhood.")


def skill_text(
    effects: Sequence[Effect],
    optional: bool,
    choose_one: bool,
    protected: bool,
    reaction: Reaction | None = None,
    lasting: Lasting | None = None,
) -> Text | None:
    """A sentence each for the skill, the reaction, the lasting effect and the protection, in that order."""
    played = None
    if effects:
        words = _joined(effects, choose_one, opening=not optional)
        played = Text("You can {action}.", action=words) if optional else Text("{clause}.", clause=words)
    return _sentences(played, ongoing_text(reaction, lasting), PROTECTION if protected else None)


def ongoing_text(reaction: Reaction | None, lasting: Lasting | None) -> Text | None:
    return _sentences(_reaction_text(reaction) if reaction else None, _lasting_text(lasting) if lasting else None)


def _sentences(*parts: Text | None) -> Text | None:
    said = [part for part in parts if part]
    return Text("{sentences}", sentences=Listing(said, "sentences")) if len(said) > 1 else next(iter(said), None)


def _joined(effects: Sequence[Effect], choose_one: bool, opening: bool) -> Text:
    first = clause(effects[0])
    text = first.opening if opening else first.inner
    for earlier, effect in pairwise(effects):
        words = {"action": text, "another": clause(effect).inner}
        # After "make the next player draw a card", a bare verb could be that player's too.
        if earlier.who != "you" or earlier.do == "skip":
            text = (
                Text("{action}, or you {another}", **words)
                if choose_one
                else Text("{action}, then you {another}", **words)
            )
        else:
            text = Text("{action}, or {another}", **words) if choose_one else Text("{action}, then {another}", **words)
    return text


def _reaction_text(reaction: Reaction) -> Text:
    words = {"cue": _cue(reaction), "action": _joined(reaction.skill, choose_one=False, opening=False)}
    return Text("{cue}, you can {action}.", **words) if reaction.optional else Text("{cue}, {action}.", **words)


def _cue(reaction: Reaction) -> Text:
    if reaction.card == "this":
        return Text("When this card is discarded from your neighborhood")
    card = some(reaction, 1)
    return {
        ("play", "yours"): Text("Whenever you play {card}", card=card),
        ("play", "others"): Text("Whenever another player plays {card}", card=card),
        ("play", "anyone"): Text("Whenever any player plays {card}", card=card),
        ("discard", "yours"): Text("Whenever {card} is discarded from your neighborhood", card=card),
        ("discard", "others"): Text("Whenever {card} is discarded from another player's neighborhood", card=card),
        ("discard", "anyone"): Text("Whenever {card} is discarded from any neighborhood", card=card),
        ("turn", "yours"): Text("At the start of your turn"),
        ("turn", "others"): Text("At the start of each other player's turn"),
        ("turn", "anyone"): Text("At the start of every player's turn"),
    }[reaction.on, reaction.whose]


def _lasting_text(lasting: Lasting) -> Text:
    if lasting.does == "guard":
        return Text("Skills cannot move {card} from this card's neighborhood.", card=some(lasting, 1))
    return Text("This card scores one more point for {cards} in its neighborhood.", cards=some(lasting, "all"))


@lru_cache(1024)
def effect_text(effect: Effect) -> Text:
    return Text("{clause}.", clause=clause(effect).opening)


@lru_cache(1024)
def own_effect_text(effect: Effect) -> Text:
    """Addressed to whoever carries the effect out."""
    return Text("{clause}.", clause=action(effect, yours=True).opening)


def skill_when_played(face: CardFace) -> Text:
    if face.spent and face.ongoing:
        return Text("Its skill is spent, but this still holds: {ongoing}", ongoing=face.ongoing)
    return Text("Its skill is spent.") if face.spent else face.skill or Text("No skill.")
