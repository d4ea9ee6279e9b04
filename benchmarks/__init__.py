"""Commands that measure the figures in docs/performance.md."""
