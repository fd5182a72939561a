"""Experiments that a designer sets up: what they cannot show, said beforehand, and what changed in them."""
