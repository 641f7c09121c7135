"""What `/terrors rules` says."""

# ruff: noqa: E501
from cogs.common.screens.game import RulesPage
from rules.terrors.state import FIRST_HAND, HAND, MOST_RELICS, MOST_TERROR, STALEMATE_ROUND
from rules.text import Text, Verbatim

PAGES = (
    RulesPage(
        Text("In a minute"),
        Verbatim(
            "**Bring your foe's health to 0.** Your deck starts weak, and you buy monsters to make it strong.\n\n"
            "**On your turn:**\n"
            "1. **Play all** your cards, for Coin and Power.\n"
            "2. **Link a Horde** if two monsters' edge icons match. Each link gives a free bonus.\n"
            "3. **Buy** cards from the Street with Coin. Unspent Coin is lost.\n"
            f"4. **End turn.** Your Power hits the foe, and you draw {HAND} new cards.\n\n"
            "Monsters that you buy go to your discards, which are shuffled into a new deck when yours runs out. "
            "**Relics** stay in play instead, and work every turn.\n\n"
            "Your **overlord** has abilities too. You are only ever offered what you can do."
        ),
    ),
    RulesPage(
        Text("Words on cards"),
        Verbatim(
            '**Armor** stops that much Power, until your next turn starts. It does not stop "loses health".\n'
            "**Restore** heals you, up to your starting health.\n"
            "**Haunt** keeps a monster in play, to work again on your next turn. Never twice running.\n"
            "**Destroy** removes a card for good. Destroy weak cards, and you draw your strong ones more often.\n"
            f"**Relics** work once a turn, and you may have {MOST_RELICS}. Pay a Relic's Defence in Power "
            "to send it to its owner's discards.\n"
            f"**Terror** 🦇 pays for the abilities of some overlords. It lasts from turn to turn, up to {MOST_TERROR}.\n"
            "**Influence** cards are your overlord's own. You keep two for your starting deck.\n"
            "**Acolytes** are cheap followers, bought face down."
        ),
    ),
    RulesPage(
        Text("Hordes and Havens"),
        Text(
            "The factions are Beast 🐺, Undead 💀, Mortal 🎩 and Spirit 👻. "
            "Lists show a monster between its edge icons.\n\n"
            "**A link** joins two of your monsters in play, where the icons meet:\n"
            "🐺First💀 🔗 💀Second👻\n"
            "Each link fires the **Horde** ability of one member, each at most once a turn. "
            "Add monsters at either end for more. A blank edge never links, and Hordes break up when the turn ends.\n\n"
            "**With the option `havens`,** four Havens lie under the Street. "
            "A monster that matches its Haven is marked 🎁: buy it, and you get the reward.\n"
            "**Westminster Abbey** ⛪ lies under the last slot. Pay 1 Terror to destroy the card there: "
            "the others slide along, and a new one comes in. Do so as often as you can pay."
        ),
    ),
    RulesPage(
        Text("Details"),
        Verbatim(
            "**Order is free.** Play cards one at a time, buy, link and use abilities in any order. "
            "**Play all** also uses free Relics and abilities that only give you something.\n"
            f"**The first player** starts with {FIRST_HAND} cards, the other with {HAND}. Unplayed cards are discarded.\n"
            "**Hands and the order of decks** are secret. For the rest, press **Look at cards**.\n"
            f"**Dawn.** From round {STALEMATE_ROUND}, Restore does nothing, and both overlords lose more health each "
            "round. If both fall together, the one with more health wins.\n"
            "**Out of time?** The clock restarts with each action. When it runs out, the computer finishes that turn. "
            "After two in a row it keeps your seat until you press **I'm back**.\n"
            "**Leaving** a game against a person concedes it."
        ),
    ),
    RulesPage(
        Text("Differences from the box"),
        Verbatim(
            "• We had only the rulebook of The Reptile Tomb, an expansion. Terror, Havens and the Abbey follow it. "
            "The base game follows public descriptions.\n"
            "• Where those are silent the rules are ours: the exact Horde procedure, Armor, Relics' Defence, "
            "starting health, the price of Acolytes, and dawn.\n"
            "• The rulebook lists no cards, so ours are **house cards**, as are the overlords' abilities and three of "
            "the Havens. Owners of the game can add their real cards with `/parlour pack add`.\n"
            "• The reward of St. James's Park is illegible in the rulebook. Restore 3 is our guess.\n"
            f"• A gain that would pass {MOST_TERROR} Terror fills you up to {MOST_TERROR}, and is not lost whole.\n"
            "• There is no team game for four.\n\n"
            "This is an unofficial fan work."
        ),
    ),
)
