"""How much a file may ask for. Area has no limit beyond that of a cell's address."""

MOST_FILE_BYTES = 2 * 2**30
MOST_UNPACKED_BYTES = 512 * 2**20
"""The most that a gzipped file or a zip archive may unpack to. Its size gives no warning."""
MOST_ARCHIVE_FILES = 20_000
DEEPEST_ARCHIVE = 2
"""How deep archives may lie: one may hold archives, which may not."""
MOST_CHOICES = 20_000
"""Of the patterns in one file, only so many are offered."""
MOST_LIVE_CELLS = 2_000_000_000
MOST_WORDS = 40_000_000
"""The most 64-cell stretches with a live cell in them. Each takes 32 bytes or more in memory."""
MOST_SQUARES = 1_500_000
"""The most squares of 64 × 64 cells that long runs may cross. Each takes over 1 kB to run, so a
few bytes of text could otherwise ask for far more than a universe's memory."""
MOST_PASTED_CELLS = 5_000_000
"""The most cells that LifeViewer's pastes may cover. Any more are left out, with a caution."""
MOST_WORDS_PREFERRED = 1_000_000
"""A quadtree of no more stretches is saved and copied as runs, which more programs can read."""
FARTHEST_ADDRESS = 2**60 + 2**59
"""The largest number in an address. Cells are drawn within 2^60, but a ship flies on."""
LONGEST_RUN = 2 * FARTHEST_ADDRESS
"""The longest run of dead cells or empty rows: the distance between the farthest addresses."""
MOST_ADDRESSES = 100_000_000
"""The most cells in a moment whose addresses are paths."""
LONGEST_PATH = 50_000_000
MOST_STRIDES = 4_000_000
"""The most different stretches of path that lead out to a moment's cells."""
MOST_MOVES_BYTES = 16 * 2**20
"""The longest text of Shintyakov's."""
MOST_MOVES_NEIGHBOURS = 14_000_000
"""The most edges that its moves cross, times a cell's neighbours, which each take memory."""
MOST_GENERATION_DIGITS = 4000
"""The longest generation. Python converts no more than 4,300 digits to or from text."""
MOST_NODES = 4_000_000
"""The most lines in a macrocell file, or in a quadtree of a `.tlife` file."""
MOST_TYPED_BYTES = 4 * 2**20
"""The largest grid typed with `#`, `X` or spaces, which is rewritten a line at a time."""
MOST_PLAINTEXT_CELLS = 2**28
"""The largest bounding box, in cells, to save as plaintext, which spells out dead cells too."""
