"""The play-test lab: experiments between bots, their statistics and their plots.

Only `statistics` loads scipy, and only `plots` matplotlib. The server imports neither: its worker does.
"""
