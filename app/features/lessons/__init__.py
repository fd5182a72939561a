"""Learning by playing: short lessons at the real table, with a guide."""
