"""The play-test lab: experiments between bots, their statistics and their plots.

Only `stats.intervals` and `stats.significance` load scipy, and only `plotting.svg` matplotlib.
The server imports neither: its worker does.
"""
