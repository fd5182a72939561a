"""The Battle Lines table."""
