"""What every request passes through: guards, limits, identity, bodies and refusals."""
