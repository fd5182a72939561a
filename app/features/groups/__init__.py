"""Groups: one lasting link for people who play together, with their tables and seasons."""
