"""The pages of a private site's door, privacy, merging and being forgotten."""
