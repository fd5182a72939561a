"""Bots that people write: a Python file with `choose(state)`.

This package runs the code in such files, so only the command line may import it, and never the server.
"""
