"""Bots for Parachute."""
