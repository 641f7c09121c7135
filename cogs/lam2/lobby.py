"""The options of London After Midnight 2, as its lobby shows and offers them."""

from cogs.common.screens.options import LobbyOptions, Option, Suggestion, Value
from rules.game import AnyGame
from rules.lam2 import Lam2, Lam2Options
from rules.text import Plural, Text

FEW_FOR_BOTH_DECKS = 4
MANY_FOR_ONE_GAME, ADVISED_GAMES = 5, 3
DECKS: dict[Value, Text] = {
    "sherlock-in-hell": Text("Deck: Sherlock in Hell"),
    "original": Text("Deck: London After Midnight"),
    "combined": Text("Both decks combined"),
}
GAMES: dict[Value, Text] = {count: Plural("A single game", "A match of {count} games", count) for count in range(1, 5)}
RIFT: dict[Value, Text] = {
    True: Text("Jekyll and Hyde may coexist"),
    False: Text("Jekyll and Hyde never coexist"),
}


class Lam2Lobby(LobbyOptions):
    def summary(self, game: AnyGame, players: int) -> list[Text]:
        options = _options(game)
        lines = [DECKS[options.deck], *([GAMES[options.games]] if options.games > 1 else [])]
        if options.deck == "combined":
            lines.append(
                Text("Playing Jekyll or Hyde discards the other. If they meet in another way, both stay.")
                if options.rift
                else Text("Playing Jekyll or Hyde discards the other. If they meet in another way, both are discarded.")
            )
            if players < FEW_FOR_BOTH_DECKS:
                lines.append(Text("⚠️ Both decks make a long game for so few: about 50 turns each for two."))
        if _needs_a_match(options, players):
            lines.append(Text("With so many players a game is short, so the rulebook advises a match."))
        return lines

    def clock(self, timer: Text) -> Text:
        return Text("{timer}, double for your first", timer=timer)

    def options(self, game: AnyGame) -> list[Option]:
        rift = [Option("rift", RIFT)] if _options(game).deck == "combined" else []
        return [Option("deck", DECKS), Option("games", GAMES), *rift]

    def suggestions(self, game: AnyGame, players: int) -> list[Suggestion]:
        suggestions = []
        if _needs_a_match(_options(game), players):
            suggestions.append(Suggestion(Text("Play a match of {count}", count=ADVISED_GAMES), "games", ADVISED_GAMES))
        if players >= game.seats[-1] and _options(game).deck != "combined":
            suggestions.append(Suggestion(Text("Combine decks for 10 seats"), "deck", "combined"))
        return suggestions

    def most_seats(self, game: AnyGame) -> int:
        return Lam2(Lam2Options(deck="combined")).seats[-1]


def _options(game: AnyGame) -> Lam2Options:
    assert isinstance(game.options, Lam2Options)
    return game.options


def _needs_a_match(options: Lam2Options, players: int) -> bool:
    return players >= MANY_FOR_ONE_GAME and options.games == 1
