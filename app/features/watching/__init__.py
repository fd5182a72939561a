"""Finding a match to watch or a lobby to join, and Watch TV."""
