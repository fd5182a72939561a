"""A match that is over: its replay, its review, playing its cards again, and uploading one."""
