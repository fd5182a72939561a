"""Tournaments: who has entered, who plays whom, and how they stand."""
