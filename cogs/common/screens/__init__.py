"""A view becomes a `Screen`, which is plain data. Nothing here calls Discord."""
