"""Groups' SQL. Whatever changes a group first holds its row, and judges the caller there."""
