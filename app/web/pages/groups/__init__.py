"""The pages of groups and their tournaments."""
