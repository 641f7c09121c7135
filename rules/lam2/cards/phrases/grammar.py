"""The phrases of `rules.lam2.text`, and a few plain ways to say the same.

`own` collects each "your" and "their", which must suit whoever carries the effect out.
"""

from rules.packs.phrases.grammar import Grammar, Rule

_ACTIONS: list[Rule] = [
    ("draw {cards}", {"do": "draw"}),
    ("draw ({top}|{cards} from the deck|{seen})", {"do": "draw"}),
    ("take {picked} [into {own} hand]", {"do": "take"}),
    ("discard {picked}", {"do": "discard"}),
    ("discard {own} hand", {"do": "discard", "from": "your-hand", "count": "all"}),
    ("steal ({picked}|{cards}) [into {own} [neighborhood]]", {"do": "steal"}),
    ("revive ({picked}|{cards}) [into {own} neighborhood]", {"do": "revive"}),
    ("put {picked} (in|into) {own} neighborhood", {"do": "place"}),
    ("move {picked} (to|into) {to=player} neighborhood", {"do": "give"}),
    ("move {picked} (to|into) a third player's neighborhood", {"do": "give", "third": True}),
    ("pass {picked} to {to=player} [hand]", {"do": "pass"}),
    ("return ({picked}|{cards}) to (the|its|their) owner's hand", {"do": "return"}),
    ("return {picked} to {own} hand", {"do": "return", "to_own_hand": True}),
    ("put {picked} (under|on the bottom of) the deck", {"do": "bury"}),
    ("put {picked} on top of the deck", {"do": "stack"}),
    ("swap {offer=offer} for {picked}", {"do": "swap"}),
    ("(use|copy) the skill of {picked}", {"do": "copy"}),
]
"""Each can also follow "look at ... and"."""

_CARDLESS: list[Rule] = [
    ("look at {sight=sight}", {"do": "peek"}),
    ("(show everyone|reveal) {sight=sight}", {"do": "reveal"}),
    ("(swap|exchange) [{own}] hands with {to=player}", {"do": "swap-hands"}),
    ("[make] {to=player} (miss|skip|lose) (a|their [next]) turn", {"do": "skip"}),
    ("shuffle the deck", {"do": "shuffle"}),
    ("take (another|an extra) turn", {"do": "again"}),
]

_CUES: list[Rule] = [
    ("(when|whenever) this card is discarded from your neighborhood", {"on": "discard", "card": "this"}),
    ("(when|whenever) you play {card}", {"on": "play"}),
    ("(when|whenever) another player plays {card}", {"on": "play", "whose": "others"}),
    ("(when|whenever) any player plays {card}", {"on": "play", "whose": "anyone"}),
    ("(when|whenever) {card} is discarded from your neighborhood", {"on": "discard"}),
    ("(when|whenever) {card} is discarded from another player's neighborhood", {"on": "discard", "whose": "others"}),
    ("(when|whenever) {card} is discarded from any neighborhood", {"on": "discard", "whose": "anyone"}),
    ("at the (start|beginning) of your turn", {"on": "turn"}),
    ("at the start of (each|every) other player's turn", {"on": "turn", "whose": "others"}),
    ("at the start of (each|every) player's turn", {"on": "turn", "whose": "anyone"}),
]

GRAMMAR = Grammar(
    "text",
    {
        "text": ["{skill=skill} [{standing}]", "{standing}", "(no skill|none)"],
        "standing": ["{sentence}", "{standing} {sentence}"],
        "sentence": [
            "{cue=cue} {reaction=skill}",
            ("skills cannot move {lasting=card} from this card's neighborhood", {"does": "guard"}),
            (
                "this card scores {_one=number} more point for (every|each) {lasting=kind_of_card} in its neighborhood",
                {"does": "score", "_one": 1},
            ),
            ("other skills cannot move this card from a neighborhood", {"protected": True}),
        ],
        "cue": _CUES,
        "skill": ["{effects}", ("you (can|may) {effects}", {"optional": True})],
        "effects": ["{effects+=effect}", "{effects} {effects+=joined}"],
        "joined": ["{mark=mark} [{joint}] [{you}] {effect}"],
        "joint": [("(then|and|and then)", {"joint": "then"}), ("or", {"joint": "or"})],
        "you": [("you", {"you": True})],
        "effect": [
            "[[make] {who}] {deed} [{marks+=mark} if {when=condition}] [{marks+=mark} unless {unless=condition}]",
            ("(if {when=condition}|unless {unless=condition}) , [[make] {who}] {deed}", {"condition_first": True}),
        ],
        "who": [
            ("another player [of your choice]", {"who": "other"}),
            ("((each|every|all) other player|everyone else)", {"who": "others"}),
            ("((every|each|all) player|everyone)", {"who": "everyone"}),
            "{who=fixed_player}",
        ],
        "deed": ["{action}", "look at {look=sight} and {action}", *_CARDLESS],
        "action": _ACTIONS,
        "picked": [
            ("this card [from {source}]", {"card": "this"}),
            "{top}",
            "{seen}",
            "{cards} [{random}] from {source}",
            "{cards} from {source} {random}",
            "{cards} (in|on) {source}",
            ("({one}|{amount}) random {kind_of_card} from {source}", {"random": True}),
            "all but {all_but=number} {kind_of_card} (from|in|on) {source}",
        ],
        "seen": [("({cards} from there|{amount} of (those cards|them))", {"seen": True})],
        "random": [("at random", {"random": True})],
        "top": [
            ("the top [{count=number}] cards [of the deck]", {"from": "deck"}),
            ("the whole deck", {"from": "deck", "count": "all"}),
        ],
        "source": [
            ("(any neighborhood|the table|play)", {"from": "neighborhoods"}),
            ("{own} neighborhood", {"from": "your-neighborhood"}),
            ("({other=player} neighborhood|the other neighborhoods)", {"from": "other-neighborhoods"}),
            ("the deck", {"from": "deck"}),
            ("the (discards|discard pile)", {"from": "discards"}),
            "{hand}",
        ],
        "hand": [("{own} hand", {"from": "your-hand"}), ("{other=player} hand", {"from": "other-hand"})],
        "sight": ["{top}", "{hand}", ("{other=player} faction [card]", {"from": "faction"})],
        "offer": [("this card", {"card": "this"}), "{one} {side} from {own} neighborhood"],
        "condition": ["({card}|at least {at_least=number} {kind_of_card}) (is|are) {place}"],
        "place": [
            ("(on the table|in any neighborhood|in play)", {"in": "neighborhoods"}),
            ("in (the other neighborhoods|another player's neighborhood)", {"in": "other-neighborhoods"}),
            ("in the (discards|discard pile)", {"in": "discards"}),
            "in {own} neighborhood",
        ],
        "cards": [
            "{amount} {kind_of_card}",
            "(a|any) {kind_of_card}",
            ("(every|all) {kind_of_card}", {"count": "all"}),
            "{by_name}",
        ],
        "amount": ["{count=number}", ("{_one=number} (or|to) {count=number}", {"up_to": True, "_one": 1})],
        "card": ["{one} {kind_of_card}", "{by_name}"],
        "one": ["a", ("{_one=number}", {"_one": 1})],
        "by_name": ["{names} [with {icons}]"],
        "kind_of_card": ["({tag=name} {side}|{side} [tagged {tag=name}]) [named {names}] [with {icons}]"],
        "side": ["card", *((f"{side} [card]", {"card": side}) for side in ("hero", "monster", "neutral"))],
        "names": ["[{some_names} or] {named+=name}"],
        "some_names": ["[{some_names} [or]] {named+=name}"],
        "icons": ["{least}", "[{least} and] {most}"],
        "least": ["at least {min_icons=number} icons", "{min_icons=number} or more icons"],
        "most": ["at most {max_icons=number} icons", ("no icons", {"max_icons": 0})],
        "player": [("(another player|(an|any) opponent|any other player)", {"player": "chosen"}), "{fixed_player}"],
        "fixed_player": [
            ("the next player", {"player": "next"}),
            ("the previous player", {"player": "previous"}),
            ("that [same] player", {"player": "same"}),
        ],
        "own": [("your", {"own": ("your",)}), ("their", {"own": ("their",)})],
    },
)
