"""The pages for looking back at matches."""
