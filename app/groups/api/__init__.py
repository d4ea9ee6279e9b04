"""The API for groups, their members and their lobby."""
