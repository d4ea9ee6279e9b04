"""Teaching on the projector."""
