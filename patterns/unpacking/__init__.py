"""From the bytes of a file or a paste to plain text: archives, encodings and wrappers."""
