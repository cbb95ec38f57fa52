"""Plots of numbers, laid out without Qt as a figure's page, for the window and for files."""
