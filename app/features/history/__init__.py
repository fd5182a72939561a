"""My matches: all that a player has finished, and what they add up to."""
