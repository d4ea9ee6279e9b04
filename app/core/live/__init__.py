"""Live updates by topic, on this server and the others. It knows nothing of what a topic is about."""
