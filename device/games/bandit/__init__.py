"""Band-It."""
