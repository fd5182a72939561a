"""The deal of the day: starting it, and how it went."""
