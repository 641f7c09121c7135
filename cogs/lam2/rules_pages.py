"""What `/lam2 rules` says."""

# ruff: noqa: E501
from cogs.common.screens.game import RulesPage
from rules.text import Text

PAGES = (
    RulesPage(
        Text("In a minute"),
        Text(
            "You are secretly for the **Heroes** ⚪ or the **Monsters** ⚫. There are no teams: the best score wins.\n\n"
            "**On your turn, do one thing:**\n"
            "• **Draw** a card. You can hold three.\n"
            "• **Play** a card into your neighborhood, and use its skill.\n\n"
            "**The game ends** the moment the deck runs out.\n\n"
            "**Your neighborhood scores:**\n"
            "• +1 for each icon of your color\n"
            "• −1 for each icon of the other color\n"
            "• +1 for each Woman in Black\n"
            "• +1 if it has either of your two bonus characters\n\n"
            "Skills steal, swap and give away cards, so it pays to keep the others guessing which side you are on."
        ),
    ),
    RulesPage(
        Text("Details"),
        Text(
            '**Skills.** One that says "you can" is optional. Any other must be used, even against yourself. '
            "A card that a skill moves is not played, so its own skill does nothing.\n"
            "**Heroes and monsters** in a skill are cards with white or black icons, whoever owns them. "
            'A Woman in Black is neither: only skills that say "card" can touch her.\n'
            "**Your hand** scores nothing. With no cards you must draw, and with three you must play. "
            "A skill never takes you past three.\n"
            "**The last card** ends the game at once, even in the middle of a skill.\n"
            "**A tie** is won by whichever of you had the latest turn.\n"
            "**A match** adds up the points of up to four games, with new factions in each.\n"
            "**Out of time?** A computer finishes your turn. If that happens twice running, it keeps your seat "
            "until you press **I'm back**."
        ),
    ),
    RulesPage(
        Text("Differences from the box"),
        Text(
            "• The rulebook lists no cards, so ours are **house cards**: the skills and icons are our own. "
            "Owners of the game can add their real cards with `/parlour pack add`.\n"
            "• You may replay a card that was taken back, for its icons, but its skill is **spent**.\n"
            "• Whether Dr. Jekyll and Mr. Hyde may both stay is settled before play, with the option `rift`.\n"
            "• The first player is random, unless the option `first` names one.\n\n"
            "This is an unofficial fan work."
        ),
    ),
)
