"""What `/sherlock rules` says."""

# ruff: noqa: E501
from cogs.common.screens.game import RulesPage
from rules.text import Text

PAGES = (
    RulesPage(
        Text("In a minute"),
        Text(
            "Six suspects are lined up. Each is an **animal**, in a **place**, with an **object**.\n\n"
            'Every few seconds an **alibi** appears. "Not the tiger" clears every tiger.\n\n'
            "• When only **one suspect** is left uncleared, tap their number under the message.\n"
            "• When **all six** are cleared, it was Moriarty: tap 🦹.\n\n"
            "The **first** right tap wins a card. A wrong or early tap puts you out for the round. "
            "Right but second costs nothing.\n\n"
            "**Five cards win.**"
        ),
    ),
    RulesPage(
        Text("Accusing Alibis"),
        Text(
            "Start it with `/sherlock start variant:accusing-alibis`.\n\n"
            "Play as usual, but watch for an alibi that comes **twice**. Then forget all the others: "
            "every suspect who **has** that feature is guilty.\n\n"
            "• Tap up to **two** of them. Each goes to whoever tapped it first.\n"
            "• If nobody has the feature, tap 🦹.\n\n"
            "The game ends when the suspect pile runs out, and **most cards** wins. "
            "A tie is settled by one ordinary round between the tied players."
        ),
    ),
    RulesPage(
        Text("Who was first?"),
        Text(
            "First means **first to reach the bot** from Discord. Reactions carry no time, so your own connection's delay "
            "cannot be measured or allowed for.\n\n"
            "• Flipping stops the moment that the puzzle has an answer, so it never changes while your tap is on its way.\n"
            "• Nothing shows that there is an answer until the **last call**, which lasts 10 seconds.\n"
            "• A tap before the first alibi does not count. Tap it again later: taking it off counts too.\n"
            "• If the bot restarts or loses its connection, only the open round is void."
        ),
    ),
    RulesPage(
        Text("Differences from the box"),
        Text(
            "• Alibis are turned over for you, in turn, so that nobody sees one early.\n"
            "• The rulebook lists no cards, so the elephant, the owl and all the drawings are **house-made**.\n"
            "• A round is void when everyone is out or the last call passes. "
            "Three rounds in a row without a tap end the game.\n"
            "• The first leader is random, unless the option `first` names one.\n\n"
            "This is an unofficial fan work."
        ),
    ),
)
