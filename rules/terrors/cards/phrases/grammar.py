"""The phrases of `rules.terrors.text.cards`, and a few plain ways to say the same.

A text is parsed as a flat row of pieces, since each is short and unmistakable. `sentences` sees what governs what.
"""

from typing import get_args

from rules.packs.phrases.grammar import Grammar, Rule
from rules.terrors.cards.faces import Faction, Kind
from rules.terrors.cards.vocabulary import Filter
from rules.terrors.text import nouns

_ACTIONS: list[Rule] = [
    "[[you] gain|plus] {amount=number} {token}",
    "[you] gain a {token}",
    ("[you] gain that (many|much) {token}", {"as_many": True}),
    ("((restore|heal|regain) {amount=number} [health]|[you] gain {amount=number} health)", {"verb": "restore"}),
    ("(restore|heal|regain) that (many|much) [health]", {"verb": "restore", "as_many": True}),
    ("{foe} loses {amount=number} health", {"verb": "damage"}),
    ("[you] draw ({amount} cards|{amount=number})", {"verb": "draw"}),
    ("[you] draw that many cards", {"verb": "draw", "as_many": True}),
    ("[you] lose {amount=number} health", {"verb": "lose_health"}),
    ("{foe} loses {amount} Terror [Tokens]", {"verb": "foe_terror"}),
    ("{foe} discards {amount} cards", {"verb": "foe_discard"}),
    ("your next Street card this turn costs {amount=number} less", {"verb": "discount"}),
    ("the next monster you buy this turn goes on top of your deck", {"verb": "deliver", "amount": "deck"}),
    ("the next monster you buy this turn goes into your hand", {"verb": "deliver", "amount": "hand"}),
    ("gain {amount} Acolytes", {"verb": "acolyte"}),
    ("discard {amount} cards [from your hand]", {"verb": "discard"}),
    ("you may discard {one} card to draw {one} card [{up_to_times}]", {"verb": "cycle"}),
    ("reveal your top card and keep discard or destroy it [{up_to_times}]", {"verb": "sift"}),
    "you may destroy {up_to} {only=cards} {doomed}",
    "destroy up to {amount=number} {only=cards} {doomed}",
    ("destroy {amount} {only=cards} {doomed}", {"must": True}),
    ("you may (take|return) {up_to} {only=cards} from your discard pile (into|to) your hand", {"verb": "recover"}),
    ("you may put {up_to} {only=cards} from your discard pile on top of your deck", {"verb": "recover_top"}),
    ("you may gain {up_to} {only=cards} from the Street [for] free", {"verb": "take"}),
    ("you may Haunt {up_to} {only=cards}", {"verb": "haunt"}),
    ("repeat the main effect of {one} {only=cards} you have in play [{times}]", {"verb": "repeat"}),
    ("Haunt this [card|monster]", {"verb": "haunt_this", "amount": True}),
    ("{this}", {"verb": "destroy_this", "amount": True}),
]

_HEADS: list[Rule] = [
    "if {when=condition}",
    "you may {pay=payments} if you do",
    "you may {pay=payments} :",
    "you may {pay=spending} to",
    "(for each|for every|per) {per=counted}",
    "for every {every=number} {per=counted}",
    ("that many times", {"that_many": True}),
    ("(choose [{_one=number}]|either)", {"choose": True, "_one": 1}),
    ("otherwise", {"otherwise": True}),
]

_FRAMES: list[Rule] = [
    ("(no effect|none)", {"frame": "nothing"}),
    "{uses}",
    ("Horde", {"frame": "horde"}),
    ("Ongoing", {"frame": "ongoing"}),
    ("Defence {defence=number}", {"frame": "defence"}),
    (
        "(as your turn starts|at the (start|beginning) of [each of] your turn)",
        {"frame": "whenever", "whenever": "turn-starts"},
    ),
    *(
        (f"{{whenever}} you {occasion} {{one}} {{only=cards}}", {"frame": "whenever", "whenever": occasion})
        for occasion in ("buy", "play", "destroy")
    ),
    ("you pay {cheaper=number} less for {only=cards} in the Street", {"frame": "lasting"}),
    ("you draw {amount} extra cards as your turn ends", {"frame": "lasting"}),
]

GRAMMAR = Grammar(
    "text",
    {
        "text": ["{row}", ("Relic {row}", {"relic": True})],
        "row": ["{pieces+=piece}", "[{pieces+=uses}] {pieces+=price}", "{row} {pieces+=joined}"],
        "price": [("{price=payments} (to use|:)", {"frame": "price"})],
        "uses": [("{up_to_times} (a|per|each) turn", {"frame": "uses"})],
        "joined": [
            "{mark=mark} {piece}",
            ("{mark=mark} and {piece}", {"joint": "and"}),
            ("{mark=mark} [and] then {piece}", {"joint": "then"}),
            ("{mark=mark} or {piece}", {"joint": "or"}),
        ],
        "piece": ["{action} .", *_HEADS, *_FRAMES],
        "action": _ACTIONS,
        "token": [
            *((verb, {"verb": verb}) for verb in ("power", "coin", "armor")),
            ("Terror [Tokens]", {"verb": "terror"}),
        ],
        "whenever": ["(whenever|when|each time|every time)"],
        "this": ["destroy this [card|monster|Relic]", ("discard this [card|Relic]", {"as_relic": True})],
        "doomed": [
            ("(in|from) the Street", {"verb": "destroy_street"}),
            ("of {foe}", {"verb": "destroy_relic"}),
            ("{zones}", {"verb": "destroy"}),
        ],
        "zones": [
            "{zone}",
            "{zone} [{zone}] or {zone}",
            (
                "(in|from) your (hand or [your] discard pile|discard pile or [your] hand)",
                {"zones": ("hand", "discard")},
            ),
        ],
        "zone": [
            ("you played", {"zones": ("play",)}),
            ("(in|from) your hand", {"zones": ("hand",)}),
            ("(in|from) your discard pile", {"zones": ("discard",)}),
        ],
        "payments": ["{payment}", "{payment} [{payment} [{payment}]] and {payment}"],
        "payment": [
            "{spending}",
            "discard {discard=number} cards",
            ("discard a card", {"discard": 1}),
            "destroy {destroy=number} cards (in|from) your hand",
            ("destroy a card (in|from) your hand", {"destroy": 1}),
            ("{this}", {"destroy_this": True}),
        ],
        "spending": ["(pay|spend) {sum} ([[{sum} [{sum}]] and {sum}]|, {sum} [, {sum}])"],
        "sum": [f"{{{unit}=number}} {unit}" for unit in ("terror", "coin", "power", "health")]
        + ["{terror=number} Terror Tokens"],
        "counted": [
            ("{others} ([you have] in play|you control)", {"of": "play"}),
            ("{others} among your Relics", {"of": "relics"}),
            ("{others} of {foe}", {"of": "foe-relics"}),
            ("[{other}] Haunted {cards} of yours", {"of": "haunted"}),
            "{others} {pile}",
            ("factions [you have] in play", {"of": "factions"}),
            "{supply} you have",
            ("health {foe} has", {"of": "foe-health"}),
            ("health you are behind", {"of": "deficit"}),
        ],
        "condition": [
            ("you (have {some} in play|control {some})", {"of": "play"}),
            ("you have {some} among your Relics", {"of": "relics"}),
            ("{foe} has {some}", {"of": "foe-relics"}),
            ("you have ({bounds} [{other}]|{another}) Haunted {cards}", {"of": "haunted"}),
            "you have {some} {pile}",
            ("you have {bounds} factions in play", {"of": "factions"}),
            "you have {bounds} {supply}",
            ("{foe} has {bounds} health", {"of": "foe-health"}),
            ("you have ({bounds} health less|less health) than {foe}", {"of": "deficit"}),
        ],
        "pile": [
            ("in your largest Horde", {"of": "horde"}),
            ("in your hand", {"of": "hand"}),
            ("in your discard pile", {"of": "discard"}),
            ("gained this turn", {"of": "gained"}),
            ("destroyed this turn", {"of": "destroyed"}),
        ],
        "supply": [(unit, {"of": unit}) for unit in ("terror", "armor", "health")],
        "some": ["{bounds} {others}", "{another} {cards}"],
        "bounds": [
            "(a|any)",
            "at least {at_least=number}",
            "{at_least=number} or more",
            "at most {at_most=number}",
            "{at_most=number} or (less|fewer)",
            "{at_least=number} to {at_most=number}",
            "exactly {exactly=number}",
            "{unclear=number}",
            ("no", {"at_most": 0}),
        ],
        "others": ["[{other}] {cards}"],
        "other": [("other", {"other": True})],
        "another": [("another", {"other": True})],
        "cards": ["({noun} [named {named=name}]|{named=name} [cards]) [costing {max_cost=number} or less]"],
        "noun": ["[{faction}] {kind}", "{faction}"],
        "faction": [(str(nouns.FACTIONS[faction]), {"faction": faction}) for faction in get_args(Faction)],
        "kind": ["card", *((str(nouns.things(Filter(), kind, 1)), {"kind": kind}) for kind in get_args(Kind))],
        "foe": ["[the|your|target] (foe|opponent)"],  # Also with 's, which is no word of its own.
        "amount": ["{amount=number}", "a"],
        "one": ["a", ("{_one=number}", {"_one": 1})],
        "up_to": ["{one}", "up to {amount=number}"],
        "times": ["once", ("twice", {"amount": 2}), "{amount=number} times"],
        "up_to_times": ["[up to] {times}"],
    },
)
