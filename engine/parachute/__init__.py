"""Parachute: three to eight players lay the whole pack together before the score runs out."""
