"""The sheet of phrases. Each example is written exactly as the bot prints it."""

from rules.packs.phrases.phrasebook import Example

EXAMPLES = {
    "Gains": (
        Example("+3 Power.", '"Gain three Power" says the same.', cues="attack strength"),
        Example("+2 Coin.", cues="gold money"),
        Example("+2 Armor.", "It lasts until your next turn.", cues="shield block prevent"),
        Example("+1 Terror.", "You can hold six Terror Tokens."),
        Example("Restore 3.", "You regain health, up to your starting health.", cues="heal health life"),
        Example("+2 Power, +1 Coin. Draw a card.", "Phrases happen from left to right."),
    ),
    "Other things that happen, in the order that they keep after an If or a price": (
        Example("The foe loses 2 health.", "At once, whatever their Armor.", cues="deal damage"),
        Example("Draw a card."),
        Example("Draw 2 cards."),
        Example("Lose 1 health."),
        Example("The foe loses 1 Terror."),
        Example("The foe discards a card.", "They choose it, as their next turn starts."),
        Example("Your next Street card this turn costs 2 less."),
        Example("The next monster you buy this turn goes on top of your deck.", 'Or "goes into your hand".'),
        Example("Gain an Acolyte.", 'Without paying. Or "2 Acolytes".'),
        Example("Discard a card.", "You must, from your hand."),
        Example("You may discard a card to draw a card.", 'Add "twice" or "up to 3 times" to do it again.'),
        Example("Reveal your top card, and keep, discard or destroy it.", 'This too takes "twice" or "up to 3 times".'),
        Example(
            "You may destroy a card in your hand or in your discard pile.",
            'Name any of the places "you played", "in your hand" and "in your discard pile".',
            cues="banish trash scrap exile",
        ),
        Example("Destroy a card in your hand.", 'Without "You may", any destroying is compulsory.'),
        Example("You may destroy a card in the Street.", 'With "You may", several are "up to 2 cards".'),
        Example("You may destroy a Relic of the foe's."),
        Example("You may take a card from your discard pile into your hand."),
        Example("You may put a card from your discard pile on top of your deck."),
        Example("You may gain a card from the Street, free."),
        Example("You may Haunt a monster.", "One of yours in play."),
        Example("Repeat the main effect of a card you have in play.", 'Add "twice" or "3 times".'),
        Example("Haunt this.", "Only for a monster."),
        Example("Destroy this.", 'A Relic says "Discard this", since it goes to your discard pile.'),
    ),
    "Which cards: these words fit wherever cards are picked or counted": (
        Example(
            "You may take up to 2 monsters from your discard pile into your hand.",
            'The kinds are "card", "monster", "Relic", "starting card", "Acolyte" and "Influence card".',
        ),
        Example("You may Haunt an Undead monster.", 'The factions are "Beast", "Undead", "Mortal" and "Spirit".'),
        Example("You may gain a Spirit card costing 4 or less from the Street, free."),
        Example(
            "You may destroy a card named “Cultist” in your hand.",
            "The name of a card in this pack or in the house set beside it, or one of the pack's Guests.",
        ),
    ),
    "Choices and prices": (
        Example("Choose: +3 Power; or +2 Coin.", 'Two to five options, with "or" between them.'),
        Example("Choose: +1 Power and draw a card; or Restore 4.", '"and" and "then" keep an option together.'),
        Example(
            "You may pay 1 Coin; if you do: Draw a card.",
            "A price can be Terror, Coin, Power or health.",
            cues="pay spend",
        ),
        Example("You may pay 1 Terror and 2 health; if you do: +5 Power."),
        Example(
            "You may discard a card; if you do: +3 Power.",
            'A price can also be "destroy a card in your hand" or "destroy this".',
        ),
    ),
    "Conditions": (
        Example("If you have another Beast card in play: Draw a card.", '"another" and "other" leave this card out.'),
        Example(
            "If you have at least 3 monsters in your largest Horde: +4 Power.",
            'Amounts are "a", "no", "at least 3", "at most 3", "exactly 3" and "2 to 4".',
        ),
        Example("If you have at most 20 health: Restore 4. Otherwise: +2 Power.", 'Or "Terror", or "Armor".'),
        Example(
            "If you have no cards in your hand: +2 Power and +1 Coin, then: Gain an Acolyte. Draw a card.",
            'An "If" or a price reaches over "and" and "then", up to the full stop. This card always draws.',
        ),
        Example(
            "If you have a monster in your discard pile: +1 Coin.", 'Or "gained this turn", or "destroyed this turn".'
        ),
        Example("If you have a Haunted monster: +2 Power."),
        Example("If you have at least 3 factions in play: +3 Coin."),
        Example("If the foe has a Relic: +2 Power.", 'Or "has at most 10 health".'),
        Example("If you have less health than the foe: +2 Armor.", 'Or "at least 5 health less than the foe".'),
    ),
    "Counting: multiplies gains, the foe's lost health and draws": (
        Example(
            "For each other monster you have in play: +1 Power.",
            'Or "Relic", or "faction". You may also put the "for each" last.',
        ),
        Example("For every 4 cards in your discard pile: +1 Coin.", 'Or "in your hand". It rounds down.'),
        Example("For each monster in your largest Horde: +1 Power and Restore 1.", 'It reaches over "and".'),
        Example("For each card destroyed this turn: +2 Power.", 'Or "gained this turn".'),
        Example("For each Haunted monster of yours: +1 Terror."),
        Example("For each Relic of the foe's: The foe loses 1 health."),
        Example("For each Terror you have: +1 Power.", 'Or "Armor", or "health".'),
        Example("For every 5 health you are behind: +1 Armor.", 'Or "health the foe has".'),
        Example(
            "You may destroy up to 2 cards in your hand. That many times: Draw a card.",
            "Once for each card that the phrase before it picked.",
        ),
    ),
    "A card's whole text may stand in its first column, if the others are empty or agree": (
        Example("+2 Power. Horde: Draw a card.", "In the column Play of a monster.", "play"),
        Example(
            "Once a turn: +1 Coin. Whenever you buy a card: +1 Armor.",
            'In the column Use of a Relic. It may begin with "Relic" and end with its Defence.',
            "use",
        ),
    ),
    "Only in the column Use, of a Relic or an overlord's ability": (
        Example("Pay 1 Coin: +3 Power.", "What each use costs comes first.", "use"),
        Example("Discard a card to use: +2 Coin.", 'A price in cards ends with "to use".', "use"),
        Example(
            "Pay 2 Terror: Restore 3. Twice a turn.", 'Or "Up to 3 times a turn". A Relic works once a turn.', "use"
        ),
    ),
    "Only in the column Ongoing, of a Relic, a monster or an overlord": (
        Example("Whenever you buy a monster: +1 Power.", "Any effect can follow the colon.", "ongoing"),
        Example("Whenever you play a Beast card: +1 Armor.", "", "ongoing"),
        Example("Whenever you destroy a card: Restore 1.", "", "ongoing"),
        Example("As your turn starts: +1 Coin.", "An overlord has the column Trigger for this.", "ongoing"),
        Example("You pay 1 less for Undead cards in the Street.", "", "ongoing", "cost cheaper"),
        Example("You draw an extra card as your turn ends.", 'Or "2 extra cards".', "ongoing"),
    ),
}
