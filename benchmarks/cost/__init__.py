"""What the bot costs, beside an earlier commit in the same run."""
