"""The pages of class tablets, of the projector, and of the leader who looks after them."""
