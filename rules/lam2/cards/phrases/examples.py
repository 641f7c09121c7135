"""The sheet of phrases. Each example is written exactly as the bot prints it."""

from rules.packs.phrases.phrasebook import Example

EXAMPLES = {
    "Moving cards": (
        Example("Draw a card.", "No hand ever goes above three cards."),
        Example(
            "Discard a card from any neighborhood.",
            'Other places are "your neighborhood", "another player\'s neighborhood", "your hand" and, for most of '
            'these phrases, "the discards".',
        ),
        Example("Take a card from the discards into your hand."),
        Example("Take a card at random from another player's hand into your hand."),
        Example("Steal a card from another player's neighborhood into yours."),
        Example("Revive a card from the discards into your neighborhood."),
        Example("Put a card from your hand into your neighborhood.", "It does not use its own skill."),
        Example("Move a card from your neighborhood to another player's neighborhood."),
        Example("Pass a card from your hand to another player's hand."),
        Example("Return a card from any neighborhood to the owner's hand."),
        Example("Put a card from any neighborhood under the deck."),
        Example("Put a card from any neighborhood on top of the deck."),
        Example("Discard the top two cards of the deck."),
        Example(
            "Swap a card from your neighborhood for a card from another player's neighborhood.",
            'You can also give "a hero", "a monster" or "a neutral card".',
        ),
        Example("Swap this card for a card from the discards."),
    ),
    "Looking, and other things to do": (
        Example("Look at another player's hand.", 'Or "faction".'),
        Example("Look at the top three cards of the deck."),
        Example("Look at the top three cards of the deck and draw one of those cards."),
        Example(
            "Look at another player's hand and discard a hero from there.",
            'To pick among face-down cards, look at them first. You can also look at "the whole deck".',
        ),
        Example("Show everyone your hand.", 'Or "the top card of the deck".'),
        Example("Use the skill of a card from any neighborhood.", 'Or "from the discards". It must come last.'),
        Example("Swap hands with another player."),
        Example("Shuffle the deck."),
        Example("Take another turn.", cues="again"),
        Example("Make another player miss a turn."),
    ),
    'Which cards: these words fit wherever a phrase says "a card"': (
        Example(
            "Discard a monster from any neighborhood.", 'Or "a hero", or "a neutral card".', cues="kill destroy remove"
        ),
        Example("Discard an undead card from any neighborhood.", "Any word from the column Tags can stand here."),
        Example(
            "Discard Dracula or Mummy from any neighborhood.",
            "Up to six names of cards in this pack. List any from the other set under Guests, on the sheet Pack.",
        ),
        Example(
            "Steal a card with at most one icon from another player's neighborhood into yours.",
            'Or "with no icons".',
        ),
        Example("Discard a card with at least two icons from any neighborhood."),
        Example("Move this card to another player's neighborhood.", "No other words pick the card that is played."),
    ),
    "How many": (
        Example("Draw two cards.", "Numbers run up to ten."),
        Example(
            "Discard one or two cards from your hand.",
            'Or "one to three cards". To allow none, begin with "You can".',
        ),
        Example("Discard every hero from the table."),
        Example("Discard all but four cards from the table.", "You choose the cards that stay."),
        Example("Discard a card at random from your hand."),
    ),
    "Who": (
        Example(
            "Make each other player discard a card from their hand.",
            'Or "every player", "the next player", "the previous player" or "another player of your choice". They '
            'make the choices, and "your" becomes "their".',
        ),
        Example(
            "Steal a card from the next player's neighborhood into yours.",
            '"the next player" or "the previous player" can take the place of "another player".',
        ),
        Example(
            "Make every player pass a card from their hand to the next player's hand.",
            "All pass at once.",
            cues="left right",
        ),
        Example(
            "Look at another player's hand, then swap hands with that same player.",
            "Exactly one player must have been named before.",
        ),
    ),
    "Several effects, choices and conditions": (
        Example("Discard a card from your hand, then draw a card.", "A skill can have four effects."),
        Example("Draw a card, or take another turn.", 'The player picks one. A skill cannot mix "or" and "then".'),
        Example("You can shuffle the deck, then draw a card.", "The player may decline the whole skill."),
        Example("Make the next player draw a card, then you draw a card.", 'After another player, say "you".'),
        Example(
            "Draw a card if Dracula is in your neighborhood.",
            'Or "on the table", "in the other neighborhoods" or "in the discards". The card being played never counts.',
        ),
        Example("Take another turn if at least three monsters are in the discards."),
        Example("Discard this card unless a hero is on the table."),
    ),
    "While the card lies in a neighborhood: these follow the skill, in the same cell": (
        Example(
            "Whenever you play a hero, draw a card.",
            'Or "another player plays", or "any player plays". One or two effects can follow.',
        ),
        Example(
            "Whenever a monster is discarded from any neighborhood, you can draw a card.",
            'Or "your neighborhood", or "another player\'s neighborhood".',
        ),
        Example("When this card is discarded from your neighborhood, draw two cards."),
        Example(
            "At the start of your turn, look at the top card of the deck.",
            'Or "each other player\'s turn", or "every player\'s turn". A card has one of these four kinds at most.',
        ),
        Example("Skills cannot move a hero from this card's neighborhood."),
        Example(
            "This card scores one more point for every monster in its neighborhood.",
            "A card has this or the one above, not both.",
        ),
        Example("Other skills cannot move this card from a neighborhood.", cues="cannot immune protected"),
    ),
}
