"""The bot with shorter waits in races and before a tournament's rounds, so that a small run is over sooner."""

from dataclasses import replace

from bot.cli import main
from bot.tournaments import rounds
from rules.sherlock import turns

timed_move = turns.timed_move


def hurried_move(state, options):
    due = timed_move(state, options)
    return due and replace(due, seconds=due.seconds / 3)


if __name__ == "__main__":
    rounds.NOTICE, turns.timed_move = 10, hurried_move
    main()
