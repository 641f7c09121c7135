"""Reaching a Redis server, or running one of our own."""
