"""The screens of Terrors of London."""

from cogs.common.screens import legacy, safe_text
from cogs.common.screens.context import Context
from cogs.common.screens.game import GameScreens
from cogs.common.screens.screen import Screen
from cogs.terrors import cards, controls, looking, opening, pictures, sections
from cogs.terrors.lobby import TerrorsLobby
from cogs.terrors.rules_pages import PAGES
from rules.game import AnyGame
from rules.terrors import Terrors
from rules.terrors.view import View
from rules.text import Text


class TerrorsScreens(GameScreens[View]):
    game = Terrors
    title = "Terrors of London"
    blurb = Text("A duel for two. Buy monsters for your deck, link them into Hordes, and bring your foe's health to 0.")
    rules = PAGES
    lobby = TerrorsLobby()

    def table(self, context: Context[View]) -> Screen:
        view = context.view
        if not view.round:
            return opening.table(context)
        duel = ("Overlords", sections.duel(context, (0, 1), with_piles=True))
        picture = context.picture(pictures.table_picture)
        title = f"{self.title} · round {view.round}"
        if context.over:
            return legacy.Screen(
                title=title, sections=(duel, ("Last moves", "\n".join(context.news(4)))), picture=picture
            )
        deciding = f"Deciding on {context.names.say(view.decision.source)}." if view.decision else ""
        return legacy.Screen(
            title=title,
            body=_lines(sections.purse(view.sides[view.active]), deciding, sections.stalemate(view)),
            sections=(
                duel,
                (f"The Street · {view.market_size} more in the Market", sections.street(context)),
                ("Last turn", sections.report(context, view.last_turn)),
                ("This turn", "\n".join(context.news(4, turns=0))),
            ),
            picture=picture,
        )

    def hand(self, context: Context[View]) -> Screen:
        if not context.view.round:
            return opening.hand(context)
        if context.page in looking.PAGES:
            return looking.page(context)
        if context.page == controls.CONFIRM_PAGE and context.view.waste:
            return self._confirmation(context)
        return self._turn(context)

    def folded(self, context: Context[View]) -> str:
        view = context.view
        if view.last_turn is None:
            return "\n".join(context.news(3))
        health = " · ".join(
            f"{name} ❤️ {side.health}" for name, side in zip(context.names.bold, view.sides, strict=True)
        )
        held = cards.tally(map(cards.name, view.hand)) or "nothing"
        return _lines(sections.report(context, view.last_turn), health, f"-# Your hand for the next turn: {held}.")

    def cards(self, game: AnyGame) -> dict[str, Screen]:
        assert isinstance(game, Terrors)
        return cards.catalogue(game.cards)

    def _turn(self, context: Context[View]) -> Screen:
        view, seat = context.view, context.seat
        assert seat is not None
        me = view.sides[seat]
        assert me.overlord
        step = controls.next_step(context) if view.moves else ""
        question = f"**{safe_text.escape(step)}**" if view.decision and view.moves else ""
        bargains = sections.pending_bargains(view) if view.moves else ()
        begun = view.this_turn is not None and bool(view.this_turn.played)
        return legacy.Screen(
            body=_lines(question, *bargains, sections.stalemate(view)),
            # Discord opens a message at its foot, so what matters most comes last.
            sections=(
                (f"Round {view.round}", sections.duel(context, (1 - seat, seat), with_piles=False)),
                ("The Street (matching icons link Hordes)", sections.street(context)),
                ("Your abilities", "\n".join(f"-# {line}" for line in cards.abilities(context.names, me.overlord))),
                ("Last turn", "" if begun else sections.report(context, view.last_turn)),
                ("This turn", "\n".join(context.news(3, turns=0))),
                ("Your hand", cards.explained(context.names, view.hand)),
            ),
            # On a phone the footer is the one text that stays in sight of the controls, under the picture.
            footer=_lines(sections.purse(me), step) if view.moves else "",
            rows=controls.turn_rows(context),
            picture=context.picture(pictures.hand_picture),
        )

    def _confirmation(self, context: Context[View]) -> Screen:
        """It keeps the turn's controls, so that taking the advice costs no extra click."""
        view = context.view
        return legacy.Screen(
            sections=(("End your turn?", "\n".join(f"• {context.names.say(loss.warning)}" for loss in view.waste)),),
            footer=sections.purse(view.sides[view.active]),
            rows=controls.turn_rows(context, confirming=True),
        )


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
