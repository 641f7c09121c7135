"""The kit that every game's pictures are made from: one card table, one card, one set of emblems."""
