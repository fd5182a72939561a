"""What the lab measures in Parachute, the styles of play that it tries, and its questions."""
