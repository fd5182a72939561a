"""The pages that are not pushed."""
