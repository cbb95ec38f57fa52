"""How a universe is shown: cameras, painters and picking, with no Qt, for any thread."""
