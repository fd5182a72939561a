def serve() -> None:
    """Run the server."""
