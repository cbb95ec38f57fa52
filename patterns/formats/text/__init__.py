"""The parts of text that several formats share: notes, generations and runs of cells."""
