"""Reading an effect that is typed as the bot prints it. Each game brings its own grammar."""
