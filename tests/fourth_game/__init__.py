"""A whole game in two files, hosted with no change to `bot/`. docs/programmers/adding-a-game.md walks through it."""
