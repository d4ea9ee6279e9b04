"""What was played on wooden boards."""
