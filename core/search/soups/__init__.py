"""Random soups: making them, running them until they settle, and counting what is left."""
