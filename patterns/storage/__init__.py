"""Files on disk, whatever they hold: writing them whole, and noticing damage or change."""
