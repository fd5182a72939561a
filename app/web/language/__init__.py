"""Speaking to each viewer in their own language."""
