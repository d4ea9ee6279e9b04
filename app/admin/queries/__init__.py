"""Reads and writes that span the features."""
