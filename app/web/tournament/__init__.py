"""A tournament's pages: for its entrants, its organiser and the projector."""
