"""The real bot, in the sandbox, behind a page that stands in for Discord's app."""
