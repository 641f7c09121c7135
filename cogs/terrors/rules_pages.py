"""What `/terrors rules` says."""

from cogs.common.screens.game import RulesPage
from rules.terrors.state import FIRST_HAND, HAND, MOST_RELICS, MOST_TERROR, STALEMATE_ROUND
from rules.text import Command, Text

PAGES = (
    RulesPage(
        Text("In a minute"),
        Text(
            "**Bring your foe's health to 0.** Your deck starts weak, and you buy monsters to make it strong.\n\n"
            "1. **Play all** your cards, for Coin and Power.\n"
            "2. **Link a Horde** if two monsters' edge icons match, for a free bonus.\n"
            "3. **Buy** cards from the Street. Unspent Coin is lost.\n"
            "4. **End turn.** Your Power hits your foe, and you draw {hand} cards.\n\n"
            "What you buy joins your discards, which become your next deck. Your **overlord** has abilities too. "
            "You are offered only what you can do.",
            hand=HAND,
        ),
    ),
    RulesPage(
        Text("Words on cards"),
        Text(
            "**Armor** stops that much Power, until your next turn. It does not stop “loses health”.\n"
            "**Restore** heals you, up to your starting health.\n"
            "**Haunt** keeps a monster in play to work again next turn, but never twice running.\n"
            "**Destroy** removes a card for good.\n"
            "**Relics** stay in play and work once a turn. You may have {relics}. Pay one's Defence in Power to "
            "**break** it, which sends it to its owner's discards.\n"
            "**Terror** pays for some abilities. It keeps, up to {terror}.\n"
            "**Influence** cards are your overlord's own.\n"
            "**Acolytes** are cheap followers, bought face down.",
            relics=MOST_RELICS,
            terror=MOST_TERROR,
        ),
    ),
    RulesPage(
        Text("Hordes and Havens"),
        Text(
            "The factions are 🐺 Beast, 💀 Undead, 🌹 Mortal and 🌙 Spirit. **A link** joins two of your monsters in "
            "play where their edge icons match:\n"
            "🐺First💀 🔗 💀Second🌙\n"
            "Each link gives one member's **Horde** bonus, each at most once a turn. Add monsters at either end for "
            "more. Hordes break up when the turn ends.\n\n"
            "**With the option `havens`,** buying a monster from its own faction's Haven gives a reward. At "
            "**Westminster Abbey**, 1 Terror destroys the Street's last card, and the others slide along."
        ),
    ),
    RulesPage(
        Text("Details"),
        Text(
            "**Act in any order.** The first player starts with {first} cards. Unplayed cards are discarded.\n"
            "**Undo** goes back to your last draw, shuffle or card turned up. End turn is final.\n"
            "**Dawn.** From round {dawn}, Restore does nothing, and each round costs both players health.\n"
            "**The clock** runs only between two people, and restarts with each new action. If it runs out, the "
            "computer finishes your turn. After two in a row you are away: your foe may claim the win, wait or play "
            "on, and you lose unless you press **I'm back** in time.\n"
            "**Pause** takes both players. **Concede** loses, but counts only after two turns each.",
            first=FIRST_HAND,
            dawn=STALEMATE_ROUND,
        ),
    ),
    RulesPage(
        Text("Differences from the box"),
        Text(
            "This is an unofficial fan work. We had only the rulebook of The Reptile Tomb, an expansion, and public "
            "descriptions of the base game.\n"
            "• **Rally is left out**, as is the game for four.\n"
            "• All cards, abilities and three Havens are **house cards**. Owners can add their own with {add}.\n"
            "• The exact rules of Hordes, Armor, Defence, starting health, Acolytes and dawn are ours.\n"
            "• The reward of St. James's Park is illegible. Restore 3 is our guess.\n"
            "• A gain that would pass {terror} Terror fills you up, and is not lost whole.",
            add=Command("parlour pack add"),
            terror=MOST_TERROR,
        ),
    ),
)
