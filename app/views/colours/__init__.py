"""The colours of cells, which every view shares, and what they stand for."""
