"""How searches are shown and exported, for the command line and the window. No Qt here."""
