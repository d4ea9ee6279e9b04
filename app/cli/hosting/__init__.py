"""What `watch-game serve` runs: the socket, uvicorn and its workers."""
