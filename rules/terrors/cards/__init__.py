"""What a pack can say, the house packs, and cards made ready for play."""
