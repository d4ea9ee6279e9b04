"""What the review's templates draw."""
