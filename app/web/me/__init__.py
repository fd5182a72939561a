"""A player's own pages: their rooms, their matches, and their devices."""
