"""Plumbing. Nothing here is needed to follow the method."""
