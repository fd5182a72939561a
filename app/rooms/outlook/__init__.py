"""How a live match stands, worked out for its spectators in another process."""
