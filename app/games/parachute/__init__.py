"""All that the app knows about Parachute."""
