"""Brings Discord's messages up to the screens that the stored state calls for."""
