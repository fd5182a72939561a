"""All that the app knows about High Card."""
