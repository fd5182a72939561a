"""Looking at a match again, once it is over."""
