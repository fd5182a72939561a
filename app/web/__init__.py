"""Routes, sockets, identity and presenters. No game rules."""
