"""Rooms that several servers share."""
