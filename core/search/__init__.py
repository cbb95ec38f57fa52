"""The searches, which find what lives under a rule, and the one loop that runs them."""
