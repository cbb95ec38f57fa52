"""From the bytes of a user's file to text. Every reader goes through here."""


def as_utf8(data: bytes) -> bytes:
    """Convert UTF-8, marked UTF-16 or Windows-1252 text to UTF-8 with no byte order mark."""
    if data.isascii():  # nothing to convert, in a file that may take gigabytes
        return data
    from bs4.dammit import UnicodeDammit  # late, since few files need it

    # Latin-1 has a letter for the five bytes that Windows-1252 lacks.
    text = UnicodeDammit(data, user_encodings=["utf-8", "cp1252", "latin-1"]).unicode_markup
    return (text or "").encode()
