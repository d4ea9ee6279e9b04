"""What templates draw, worked out from the state so that templates hold no rules."""
