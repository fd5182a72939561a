"""What the lab can run, and turning its samples into results."""
