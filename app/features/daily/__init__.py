"""The deal of the day: one for each game, the same for everyone, against bots that always answer alike."""
