"""The engine for rules with a long range, which counts neighbours by running totals."""
