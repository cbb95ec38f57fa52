"""A rule as a short program over planes of bits, which bit planes and HashLife both run."""
