"""War: Battle Lines: War for two, with choices."""
