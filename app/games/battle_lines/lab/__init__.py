"""What the lab measures in War: Battle Lines, the styles of play that it tries, and its questions."""
