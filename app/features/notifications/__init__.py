"""Web Push: telling a player of their turn when no page of theirs is open."""
