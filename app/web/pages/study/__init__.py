"""The pages for looking back and getting better."""
