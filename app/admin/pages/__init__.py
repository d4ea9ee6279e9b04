"""The pages of a private site's entrance, privacy, merging and being forgotten."""
