"""High Card: each of two players lays one of three cards, and the higher rank wins."""
