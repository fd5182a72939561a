"""Charts, and drawing them. Nothing here knows of cards."""
