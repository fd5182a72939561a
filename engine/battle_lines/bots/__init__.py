"""Bots for War: Battle Lines."""
