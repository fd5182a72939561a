"""A fair contest between bots: the same deals and seeds for all, and each bot in every seat alike."""
