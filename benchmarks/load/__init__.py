"""What the server benchmarks share: the processes, the client, the matches to play, and the report."""
