"""The screens of London After Midnight 2."""

from cogs.common.screens import legacy, safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.game import GameScreens
from cogs.common.screens.names import Names
from cogs.common.screens.screen import Button, Row, Screen
from cogs.lam2 import pictures, sections
from cogs.lam2.rules_pages import PAGES
from rules.game import AnyGame, Options
from rules.lam2 import Lam2
from rules.lam2.text.moves import describe
from rules.lam2.view import View
from rules.text import Text

DECKS = {"sherlock-in-hell": "Sherlock in Hell", "original": "London After Midnight", "combined": "Both decks combined"}
DISCARDS_PAGE = "discards"
FEW_FOR_BOTH_DECKS = 4
BUTTON_VERBS = ("play", "draw", "use", "more", "decline", "done")
"""Moves whose label says it all. The others need a menu, which has room for their meaning."""


class Lam2Screens(GameScreens[View]):
    game = Lam2
    title = "London After Midnight 2"
    blurb = Text("You are secretly a hero or a monster. Gather your own side, and saddle your rivals with the other.")
    rules = PAGES

    def table(self, context: Context[View]) -> Screen:
        view = context.view
        if view.over:
            return self._reveal(context)
        deciding = f"Deciding on the skill of {safe_text.escape(view.decision.card.name)}." if view.decision else ""
        return legacy.Screen(
            title=self._title(view),
            body="\n".join(filter(None, [deciding * (not context.over), sections.piles(view)])),
            sections=(
                ("Neighborhoods", sections.neighborhoods(context)),
                *self._last_game(context),
                ("Last moves", "\n".join(context.news(5))),
            ),
            picture=context.picture(pictures.table_picture),
        )

    def hand(self, context: Context[View]) -> Screen:
        view = context.view
        assert view.score is not None
        if context.page == DISCARDS_PAGE:
            discards = "\n".join(map(sections.card, reversed(view.discards))) or "There are none."
            return legacy.Screen(
                sections=(("Discards, newest first", discards),), rows=((Button("Back", context.open()),),)
            )
        faction = view.score.faction
        side = sections.side(context.names, faction)
        bonus = " or ".join(map(safe_text.escape, faction.bonus))
        body = [
            f"🔒 You are for the **{side}**, with **{safe_text.count(view.score.points, 'point')}**.",
            f"⭐ {bonus} in your neighborhood is worth +1.",
            sections.piles(view),
        ]
        return legacy.Screen(
            title=f"Game {view.game} of {view.games}" if view.games > 1 else "",
            body="\n".join(filter(None, body)),
            sections=(
                *self._last_game(context),
                ("Last moves", "\n".join(context.news(8, turns=len(view.players)))),
                ("Neighborhoods", sections.neighborhoods(context)),
                ("🔒 You have seen", sections.secrets(context)),
                ("Your hand", "\n".join(sections.hand_card(context.names, held) for held in view.hand) or "Empty."),
            ),
            # A phone opens a DM at its foot, so the question goes right above the buttons.
            footer=context.names.label(view.prompt) if view.prompt else "",
            rows=self._controls(context),
            picture=context.picture(pictures.hand_picture),
        )

    def folded(self, context: Context[View]) -> str:
        hand = sections.cards([held.face for held in context.view.hand]) or "nothing"
        return "\n".join([*context.news(4, turns=1), f"-# You then held {hand}."])

    def earlier_games(self, context: Context[View]) -> int:
        return len(context.view.results)

    def settings(self, game: AnyGame, players: int) -> list[str]:
        assert isinstance(game, Lam2)
        options = game.options
        lines = [f"Deck: {DECKS[options.deck]}"]
        if options.games > 1:
            lines.append(f"A match of {options.games} games")
        if options.deck == "combined":
            lines.append(f"If Jekyll and Hyde meet, both {'stay' if options.rift else 'are discarded'}")
            if players < FEW_FOR_BOTH_DECKS:
                lines.append("⚠️ Both decks make a long game for so few: about 55 turns each for two")
        return [*lines, "Double time for everyone's first turn"]

    def larger(self, game: AnyGame) -> tuple[str, Options] | None:
        assert isinstance(game, Lam2)
        if game.options.deck == "combined":
            return None
        return "Combine decks for 10 seats", game.options.model_copy(update={"deck": "combined"})

    def cards(self, game: AnyGame) -> dict[str, Screen]:
        assert isinstance(game, Lam2)
        screens, say = {}, Names(()).say
        for face in game.cards.faces:
            kind = "Neutral: +1 for either side" if face.side == "neutral" else face.side.capitalize()
            facts = [f"{sections.icons(face)} {kind}", *map(safe_text.escape, face.tags)]
            facts.append(f"{game.cards.copies[face.kind]} in the deck")
            screens[face.name] = legacy.Screen(
                title=safe_text.escape(face.name),
                body=f"{' · '.join(facts)}\n{say(face.skill) if face.skill else 'No skill.'}",
                sections=(("As printed", safe_text.escape(face.wording)),),
                picture=pictures.card_picture(face),
            )
        return screens

    def _title(self, view: View) -> str:
        return f"{self.title} · game {view.game} of {view.games}" if view.games > 1 else self.title

    def _last_game(self, context: Context[View]) -> tuple[tuple[str, str], ...]:
        """In a match, a game's result stays up until everyone has had a turn in the next."""
        view = context.view
        played = (begun > (seat == view.current) for seat, begun in enumerate(view.record.turns_taken))
        if not view.results or all(played):
            return ()
        return ((f"Result of game {len(view.results)}", sections.scores(context, view.results[-1], with_cards=False)),)

    def _reveal(self, context: Context[View]) -> Screen:
        view = context.view
        match = (("The match", sections.match_standings(context)),) if view.games > 1 else ()
        heading = f"Game {view.games}" if match else "Factions and scores"
        return legacy.Screen(
            title=self.title,
            sections=(*match, (heading, sections.scores(context, view.results[-1], with_cards=True))),
            picture=context.picture(pictures.reveal_picture),
        )

    def _controls(self, context: Context[View]) -> tuple[Row, ...]:
        view, label = context.view, context.names.label
        buttons, choices = [], []
        for move in view.moves:
            info = describe(view, move)
            if move[0] in BUTTON_VERBS:
                main = move[0] in ("play", "use", "more")
                worth = f" ({view.hand[int(move[1])].worth:+})" if move[0] == "play" else ""
                last = " the last card" if move == ("draw",) and view.deck_size == 1 else ""
                words = label(info.label) + worth + last
                buttons.append(Button(words, context.move(move), "primary" if main else "secondary"))
            else:
                choices.append(context.choice(label(info.label), move, label(info.meaning)))
        if len(view.discards) > sections.DISCARDS_NAMED:
            buttons.append(Button("Discards", context.open(DISCARDS_PAGE)))
        rows: list[Row] = [context.menu("target", label(view.prompt), choices)] if view.prompt and choices else []
        return (*rows, tuple(buttons)) if buttons else tuple(rows)
