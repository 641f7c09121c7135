"""A click, reaction or command becomes a change to a table, and gets its answer."""
