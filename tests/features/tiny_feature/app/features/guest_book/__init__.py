"""A feature as small as one can be: it counts the matches that end, for as long as the server runs."""
