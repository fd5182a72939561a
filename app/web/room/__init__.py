"""A room's page: what it shows, what it can send, and its socket."""
