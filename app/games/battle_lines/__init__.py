"""All that the app knows about War: Battle Lines."""
