"""How other programs lay cells on rows and columns, and how they spell rules and bounds."""
