"""The pages of play-tests: the designer's, and the players'."""
