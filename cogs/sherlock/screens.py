"""The screens of Sherlock Express.

A round's message has the same lines from start to end, and those that change are too short to wrap on a phone.
So the reactions never move under a thumb.
"""

from rich.cells import cell_len, set_cell_size

from cogs.common.screens import legacy, safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.game import GameScreens
from cogs.common.screens.screen import Screen
from cogs.sherlock.pictures import lineup_picture
from cogs.sherlock.rules_pages import PAGES
from rules.game import AnyGame, Move, Seat
from rules.sherlock.cards import ANIMALS, MORIARTY, OBJECTS, PLACES
from rules.sherlock.game import SherlockExpress
from rules.sherlock.scoring import CARDS_TO_WIN
from rules.sherlock.state import Verdict
from rules.sherlock.text.cards import DENIALS, FEATURE_NAMES, target_name
from rules.sherlock.text.verdicts import VOID_REASONS, proof, why_wrong
from rules.sherlock.view import View
from rules.text import WHO, Listing, Text

REACTIONS = (*(f"{number}\ufe0f\u20e3" for number in range(1, 7)), "🦹")
LAST_MESSAGE = "end"
PHONE_LINE = 36
"""Characters that fit one line of an embed on a narrow phone."""
PHONE_FOOTER = 42
SHORT_NAME = 10
HEADINGS = {"study": "study the suspects", "flipping": "who has no alibi?", "last-call": "⏰ last call!"}


class SherlockScreens(GameScreens[View]):
    game = SherlockExpress
    title = "Sherlock Express"
    blurb = Text("Alibis clear the suspects one by one. Be the first to tap the reaction of the only one left.")
    rules = PAGES
    reactions = REACTIONS

    def table(self, context: Context[View]) -> Screen:
        view = context.view
        if context.over:
            ranked = sorted(range(len(view.scores)), key=lambda seat: (seat not in view.winners, -view.scores[seat]))
            scores = [f"{context.names.bold[seat]} · {safe_text.count(view.scores[seat], 'card')}" for seat in ranked]
            silence = "Nobody accused for three rounds." if view.phase == "over" and not view.winners else ""
            return legacy.Screen(body=silence, sections=(("Cards won", "\n".join(scores)),))
        suspects = [
            f"{REACTIONS[place]} {' · '.join(context.names.say(FEATURE_NAMES[feature]) for feature in suspect)}"
            for place, suspect in enumerate(view.lineup)
        ]
        lines = [*suspects, f"{REACTIONS[MORIARTY]} Moriarty, if all six are cleared", *_alibis(context), _out(context)]
        people = tuple(user for user in context.users if user is not None) if view.round == 1 else ()
        return legacy.Screen(
            content=" ".join(f"<@{user}>" for user in people),
            pings=people,
            title=f"{'Play-off' if view.play_off else f'Round {view.round}'}: {HEADINGS[view.phase]}",
            body="\n".join([*lines, _scores(context)]),
            footer=_footer(context),
            picture=context.picture(lambda view, names: lineup_picture(view)),
            reactions=REACTIONS,
        )

    def settings(self, game: AnyGame, players: int) -> list[str]:
        assert isinstance(game, SherlockExpress)
        classic = game.options.variant == "classic"
        rules = f"Classic: first to {CARDS_TO_WIN} cards" if classic else "Accusing Alibis: a repeated alibi convicts"
        return [rules, f"An alibi every {game.options.pace:g} s"]

    def message_key(self, context: Context[View]) -> str:
        return LAST_MESSAGE if context.over else str(context.view.round)

    def summary(self, context: Context[View], key: str) -> Screen | None:
        if not key.isdigit():
            return None
        verdict = next((verdict for verdict in context.view.verdicts if verdict.round == int(key)), None)
        return Screen((f"-# Round {key} was not finished." if verdict is None else _verdict(context, verdict),))

    def reaction(self, context: Context[View], position: int) -> Move:
        return ("accuse", context.view.round, position)


def _alibis(context: Context[View]) -> list[str]:
    """The earlier alibis, a line for each kind, then the newest. Three of one kind would have ended the round."""
    flips, say = context.view.flips, context.names.say
    earlier = dict.fromkeys(flip.alibi for flip in flips[:-1])
    lines = []
    for heading, kind in (("animal", ANIMALS), ("place", PLACES), ("object", OBJECTS)):
        alibis = [alibi for alibi in earlier if alibi in kind]
        words = [say(FEATURE_NAMES[alibi] if place else DENIALS[alibi]) for place, alibi in enumerate(alibis)]
        lines.append("▫️ " + (" or ".join(words) or f"*any {heading}*"))
    if not flips:
        return [*lines, f"🃏 {_short(context, context.view.leader)} flips first"]
    # The count tells two equal flips in a row apart.
    newest = f"{len(flips)}: **{say(DENIALS[flips[-1].alibi])}**"
    room = PHONE_LINE - cell_len(f"🃏 {newest} · ".replace("*", ""))
    return [*lines, f"🃏 {newest} · {_short(context, flips[-1].seat, min(room, SHORT_NAME))}"]


def _out(context: Context[View]) -> str:
    """While the suspects are studied nobody can be out, so the line recalls the round before."""
    view = context.view
    if not view.flips and view.verdicts:
        heading, seats = "Last round won by:", list(dict.fromkeys(catch.seat for catch in view.verdicts[-1].catches))
    else:
        heading, seats = "Wrong, so out:", list(view.out)
    room = (PHONE_LINE - len(heading) + 1) // max(1, len(seats)) - len(", ")
    return f"{heading} {', '.join(_short(context, seat, max(2, room)) for seat in seats) or 'nobody'}"


def _scores(context: Context[View]) -> str:
    return " · ".join(f"{_short(context, seat)} **{context.view.scores[seat]}**" for seat in context.view.racers)


def _footer(context: Context[View]) -> str:
    view = context.view
    if view.play_off:
        return "Tied players only, by the classic rules."
    if context.away and not view.flips:
        away = context.names.label(Listing(WHO[seat] for seat in context.away))
        return safe_text.clip(f"The computer plays for {away}.", PHONE_FOOTER)
    if view.repeats_convict:
        return f"A repeat convicts all who match. {view.pile} in the pile."
    return f"Tap a reaction to accuse. {CARDS_TO_WIN} cards win."


def _short(context: Context[View], seat: Seat, width: int = SHORT_NAME) -> str:
    name = context.names.plain[seat]
    return safe_text.escape(name if cell_len(name) <= width else set_cell_size(name, width - 1).rstrip() + "…")


def _verdict(context: Context[View], verdict: Verdict) -> str:
    def target(place: int) -> Text:
        return Text("{reaction} {suspect}", reaction=REACTIONS[place], suspect=target_name(verdict.lineup, place))

    bold, say = context.names.bold, context.names.say
    said = [f"{bold[catch.seat]} caught {say(target(catch.target))}." for catch in verdict.catches]
    if verdict.ending != "caught":
        said.append(f"Void: {say(VOID_REASONS[verdict.ending])}.")
    if verdict.escaped:
        said.append(f"Nobody caught {say(Listing(map(target, verdict.escaped)))}.")
    notes = [f"Proof: {say(proof(verdict))}."] if verdict.proof else []
    for seat, place, flaw in verdict.mistakes:
        assert flaw is not None
        notes.append(f"{bold[seat]} accused {REACTIONS[place]}: {say(why_wrong(flaw))}.")
    return f"Round {verdict.round}: {' '.join(said)}" + (f"\n-# {' '.join(notes)}" if notes else "")
