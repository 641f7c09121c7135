"""`python -m bot` is the `parlour` command."""

from bot.cli import main

if __name__ == "__main__":
    main()
