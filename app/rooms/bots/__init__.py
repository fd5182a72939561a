"""Bots and move timers at a table."""
