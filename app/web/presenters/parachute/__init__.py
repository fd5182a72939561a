"""The Parachute table."""
