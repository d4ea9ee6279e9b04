"""How each pupil is getting on."""
