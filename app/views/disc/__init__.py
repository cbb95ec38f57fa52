"""The hyperbolic plane, shown in Poincaré's disc."""
