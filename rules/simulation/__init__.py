"""Whole games between computer players, and the figures that they add up to."""
