"""Experiments that are started from the site, queued, and played in a worker process."""
