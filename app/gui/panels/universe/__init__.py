"""The panels that choose the tiling, the bounds and the rule."""
