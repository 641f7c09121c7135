"""The bot with a short notice before each round of a tournament, so that a small run is over sooner."""

from bot.cli import main
from bot.tournaments import rounds

if __name__ == "__main__":
    rounds.NOTICE = 10
    main()
