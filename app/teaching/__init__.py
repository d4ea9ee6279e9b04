"""What a teacher teaches with: six lessons, the projector, paper, and reports."""
