"""What every game's presenter is built from."""
