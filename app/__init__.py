"""Watch online. docs/api.md lists the few names here that are public, and docs/architecture.md the way in."""
