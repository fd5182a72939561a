"""A player's own pages: their rooms, their devices, and inviting another."""
