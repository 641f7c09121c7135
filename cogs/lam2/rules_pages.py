"""What `/lam2 rules` says."""

from cogs.common.screens.game import RulesPage
from rules.text import Command, Text

PAGES = (
    RulesPage(
        Text("In a minute"),
        Text(
            "You are secretly for the ⚪\u00a0**Heroes** or the ♦️\u00a0**Monsters**. "
            "There are no teams: the best score wins.\n\n"
            "**On your turn, do one thing:**\n"
            "- **Draw** a card. You can hold three.\n"
            "- **Play** a card in front of you, into your **neighborhood**, and use its skill.\n\n"
            "**When the deck runs out**, your neighborhood scores:\n"
            "- +1 for each icon of your side\n"
            "- −1 for each icon of the other side\n"
            "- +1 for each 🟪\u00a0neutral card\n"
            "- +1 for having a ⭐\u00a0bonus card\n\n"
            "Skills steal, swap and give away cards, so keep the others guessing your side."
        ),
    ),
    RulesPage(
        Text("Details"),
        Text(
            "**A skill** that says “You can” is optional. Any other must be used, even against yourself. "
            "A card that a skill moves does not use its own.\n"
            "**Hero** and **monster** in a skill mean cards with ⚪ or ♦️, whoever owns them. "
            "A neutral card is neither.\n"
            "**Your hand** scores nothing. With no cards you must draw, and with three you must play. "
            "No skill takes you past three.\n"
            "**The last card** ends the game at once, even in mid-skill.\n"
            "**A tie** goes to whichever of you had the latest turn.\n"
            "**A match** adds up the points of its games, with new factions in each.\n"
            "**The figure on a button** is what that play can do to your score, skill and bonus included. "
            "With a “?”, the skill may change it."
        ),
    ),
    RulesPage(
        Text("Differences from the box"),
        Text(
            "- The rulebook lists no cards, so ours are **house cards**, with our own skills and icons. "
            "Owners can add the real ones with {command}.\n"
            "- The box's black icons are ♦️ here.\n"
            "- The rulebook forbids playing a card from your hand to another neighborhood. "
            "Some of our skills, such as the Imp's, put one there.\n"
            "- A card that was taken back can be played again for its icons, but its skill is **spent**.\n"
            "- Playing Dr. Jekyll discards Mr. Hyde, and the reverse. "
            "If they meet in any other way, both stay, or with the option `rift` off, both are discarded.\n"
            "- Chance or `first` picks who starts.\n"
            "-# This is an unofficial fan work.",
            command=Command("parlour pack add"),
        ),
    ),
    RulesPage(
        Text("Turns"),
        Text(
            "**Undo** takes back a step of your turn, unless it showed you something hidden or used chance. "
            "A move that ends your turn is final.\n"
            "**The clock** runs only while another person is waiting, and gives double time for your first turn. "
            "If it runs out, the computer takes that turn. Twice running, and you are away: "
            "you come last unless you press **I'm back** before the end. "
            "If everyone runs out of time, the game pauses.\n"
            "**Pause** and **Vote to end** are under **Details**, and take more than half of the people playing. "
            "Any of them can resume.\n"
            "**If everyone else is away**, you can claim the win, wait, or play on. "
            "Leaving a two-seat game concedes it to the other person. "
            "Neither counts until two people have had two turns each."
        ),
    ),
)
