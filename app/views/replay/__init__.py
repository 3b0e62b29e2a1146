"""A battle's past, as one member may watch it."""
