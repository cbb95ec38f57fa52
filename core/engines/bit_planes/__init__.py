"""The engine for periodic tilings, which steps 512 cells at a time as planes of bits."""
