"""What `/sherlock rules` says."""

from cogs.common.screens.game import RulesPage
from rules.text import Command, Text

PAGES = (
    RulesPage(
        Text("In a minute"),
        Text(
            "Six suspects are lined up. Each is an **animal**, in a **place**, with an **object**:\n"
            "> 🐯🐘🦉 tiger, elephant, owl\n"
            "> 📚🌳🛋️ library, garden, drawing room\n"
            "> 🎩🥸🧐 top hat, moustache, monocle\n"
            "Every few seconds an **alibi** appears. It clears every suspect who has that feature.\n"
            "- **One left?** Tap their number, in the reactions under the message.\n"
            "- **None left?** Tap 🦹 for Moriarty.\n"
            "The **first** right tap wins a card. A wrong one, or a guess while several are left, puts you out for "
            "the round. Right but second costs nothing.\n"
            "**Five cards win** the classic game."
        ),
    ),
    RulesPage(
        Text("Accusing Alibis"),
        Text(
            "Choose this with the option `variant` of {start}.\n\n"
            "Play as usual, but watch for an alibi that comes **twice**. Then forget all the others: "
            "every suspect who **has** that feature is guilty.\n"
            "- You have **two touches**. Each culprit goes to whoever tapped it first, and a late touch uses one up.\n"
            "- After the first catch, there are 4 seconds for the rest.\n"
            "- If nobody has the feature, tap 🦹.\n"
            "The game ends when the suspect pile runs out, and **most cards** wins. "
            "Tied players play classic rounds until one wins a card; after three void ones, they share the win.",
            start=Command("sherlock start"),
        ),
    ),
    RulesPage(
        Text("Who was first?"),
        Text(
            "First means **first to reach the bot** from Discord. Reactions carry no time, so your connection's "
            "delay cannot be allowed for.\n"
            "- Flipping stops once there is an answer, so it never changes under your tap. "
            "Nothing says so until the **last call**, which lasts 10 seconds.\n"
            "- A round stays open for a moment after it is won, so that the verdict can say who was second.\n"
            "- A tap before the first alibi does not count, but it stays lit. **Tap it off, then on again** to "
            "accuse. Taking a reaction off never accuses.\n"
            "- If the bot restarts or loses its connection, only an undecided round is void."
        ),
    ),
    RulesPage(
        Text("Differences from the box"),
        Text(
            "- Alibis are turned over for you, in turn, so that nobody sees one early.\n"
            "- The rulebook lists no cards, so the elephant, the owl and all the drawings are **house-made**.\n"
            "- A round is void when everyone is out or the last call passes.\n"
            "- The race **pauses** after three rounds in which no person taps, or between rounds once more than half "
            "of the people ask: press **Details** under a verdict, or use {pause}. Any player can resume.\n"
            "- The first leader is random, unless the option `first` names one.\n"
            "This is an unofficial fan work.",
            pause=Command("sherlock pause"),
        ),
    ),
)
