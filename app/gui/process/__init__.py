"""The life of the window's process: starting, loading kernels, faults and quitting."""
