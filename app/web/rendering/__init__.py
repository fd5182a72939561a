"""Templates, whole pages, and the regions that are pushed."""
