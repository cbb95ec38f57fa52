"""Cell stores: the immutable maps from cells to states in which patterns keep their cells."""
