"""What a site of several servers needs. docs/cluster.md says how to use it."""
