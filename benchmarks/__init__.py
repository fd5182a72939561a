"""Measurements of speed and strength, each run by hand."""
