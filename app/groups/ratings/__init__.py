"""How strong each member is, compared with the rest of the group."""
