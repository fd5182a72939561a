"""A match that is over: its timeline, its chart and the bot's advice. No HTTP."""
