"""Live rooms: seats, the move loop, timers, bots and fan-out. No HTTP, no HTML."""
