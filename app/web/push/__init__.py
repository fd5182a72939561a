"""Sockets, and keeping each one up to date with its room."""
