"""Messages that each operating system words in its own way."""

from pathlib import Path

try:
    Path(__file__).with_name("absent").stat()
except FileNotFoundError as error:
    NO_SUCH_FILE = error.strerror[0].lower() + error.strerror[1:]
