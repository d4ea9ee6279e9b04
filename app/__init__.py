"""Watch online. This package is private: the public surface is listed in docs/api.md."""
