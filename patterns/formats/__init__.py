"""The table of file formats. Adding one is a new module and a line here."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import cast

from ...core import Pattern, TessellifeError
from ...core.progress import Progress, no_progress
from ...core.rules.files.carrying import carried_text
from ...core.rules.files.finding import offering_rule_texts, own_rule_folder
from ...tilings.needs import is_met
from .. import limits
from ..errors import PatternFileError, quoted
from ..unpacking.decoding import plain_text
from ..unpacking.wrappers import Passage, passages
from . import left_out
from .apgcode import APGCODE
from .dblife import DBLIFE
from .format import Contents, Format, RecordingWriter, Writer
from .life.life_105 import LIFE_105
from .life.life_106 import LIFE_106
from .macrocell.file import MACROCELL
from .marks import flattened
from .mcell.file import MCELL
from .pieces import PatternText
from .plaintext import PLAINTEXT
from .rle.file import RLE, write_rle
from .rle3 import RLE3
from .shintyakov import SHINTYAKOV
from .text.rule_texts import RuleTexts, without_rule_texts, without_written_rule
from .tlife.file import TLIFE
from .tlife.tree import tree_to_write

FORMATS: tuple[Format, ...] = (
    TLIFE,
    RLE3,
    MACROCELL,
    MCELL,
    LIFE_105,
    LIFE_106,
    SHINTYAKOV,
    RLE,
    DBLIFE,
    PLAINTEXT,
    APGCODE,
)
"""Every format. The first that recognises a text reads it, so signatures come before RLE."""


def read_contents(data: bytes, progress: Progress | None = None) -> Contents:
    """The first pattern in a file's bytes, with what else they hold."""
    report = progress or no_progress
    report(0.0)
    text = plain_text(data)
    written, rule_texts = _passages_and_rule_texts(text)
    known, passage = piece = _recognised(written, list(rule_texts))
    with offering_rule_texts(rule_texts):
        contents = piece.read(report)
    pattern = contents.pattern
    others = list(_left_out(each for each in written if each is not passage))
    is_kept = known.write and carried_text(pattern.rule)
    if any(not is_kept or name != str(pattern.rule) for name in rule_texts):
        others.append(left_out.RULE_FILE)
    report(1.0)
    return replace(contents, left_out=tuple(dict.fromkeys([*contents.left_out, *others])))


def pieces_of(text: bytes) -> tuple[Iterator[PatternText], RuleTexts]:
    """Each pattern of a plain text, and its rule files. The first is what `read_contents` reads."""
    written, rule_texts = _passages_and_rule_texts(text)
    first = _recognised(written, list(rule_texts))

    def pieces() -> Iterator[PatternText]:
        yield from first.parted()
        for passage in written:
            # Among sentences, dots and stars are more likely to be punctuation.
            trusted = (each for each in FORMATS if passage.is_code or not each.resembles_prose)
            known = next((each for each in trusted if each.recognises(passage.text)), None)
            if known and passage is not first.passage:
                yield from PatternText(known, passage).parted()

    return pieces(), rule_texts


def _passages_and_rule_texts(text: bytes) -> tuple[list[Passage], RuleTexts]:
    """Part a text into the passages that may hold patterns, and its rule files by name."""
    written = []
    text, rule_texts = without_written_rule(text)
    for passage in passages(text):
        rest, found = without_rule_texts(passage.text)
        rule_texts += found
        if passage.commands or rest.strip():
            written.append(passage._replace(text=rest))
    return written, RuleTexts(rule_texts)


def _left_out(others: Iterable[Passage]) -> Iterator[str]:
    """The phrase for each passage that was not read: a further pattern, or only text."""
    for passage in others:
        is_pattern = any(known.recognises(passage.text) for known in FORMATS)
        yield left_out.FURTHER_PATTERNS if is_pattern else left_out.TEXT


def _recognised(written: list[Passage], rule_names: list[str]) -> PatternText:
    """The first passage that is in a known format. Raises if none is."""
    for passage in written:
        for known in FORMATS:
            if not known.resembles_prose and known.recognises(passage.text):
                return PatternText(known, passage)
    for passage in sorted(written, key=lambda passage: not passage.is_code):
        for known in FORMATS:
            if known.resembles_prose and known.recognises(passage.text):
                return PatternText(known, passage)
    if rule_names:
        raise PatternFileError(
            f"this is the rule file {quoted(rule_names[0])}, not a pattern; put it beside a "
            f"pattern that names it, or in {own_rule_folder()} to use it by name"
        )
    titles = ", ".join(known.title for known in FORMATS)
    raise PatternFileError(f"this is not a pattern in a known format ({titles})")


def clipboard_text(pattern: Pattern) -> str:
    """A pattern as text to copy: RLE or RLE3, for other programs, if that can hold it, or `.tlife`.

    Of a vast quadtree, a macrocell takes the place of RLE, unless that would lose labels.
    """
    blocks: Iterable[bytes]
    try:
        if is_met(RLE3.needs, pattern.tiling):
            blocks = writer_for(".tlife" if pattern.marks or pattern.labels else ".rle3")(pattern)
        elif left_out.WIRING in parts_left_out(".rle", pattern):
            blocks = writer_for(".tlife")(pattern)
        elif tree_to_write(flattened(pattern).pattern, limits.MOST_WORDS_PREFERRED):
            blocks = writer_for(".tlife" if pattern.labels else ".mc")(pattern)
        else:
            blocks = write_rle(pattern, for_lifeviewer=True)
    except TessellifeError:
        blocks = writer_for(".tlife")(pattern)
    return b"".join(blocks).decode()


def writer_for(suffix: str) -> Writer:
    """The function that writes a pattern in a suffix's format. Raises if there is none."""
    writers = {each: known for known in FORMATS if known.write for each in known.suffixes}
    if suffix.lower() not in writers:
        raise PatternFileError(
            f"the name must end in {' or '.join(writers)}, which picks the format to save in"
        )
    known = writers[suffix.lower()]

    def write(pattern: Pattern) -> Iterable[bytes]:
        known.needs(pattern.tiling, f"a {suffix.lower()} file")
        return cast(Writer, known.write)(pattern)

    return write


def parts_left_out(suffix: str, pattern: Pattern) -> Iterator[str]:
    """A word for each part of a pattern that a file of this format would not have."""
    for known in FORMATS:
        if suffix.lower() in known.suffixes:
            if pattern.marks and pattern.marks.store.population and not known.holds_marks(pattern):
                yield left_out.MARKS
            if pattern.labels and not known.holds_labels:
                yield left_out.LABELS
            elif any(label.wiring for label in pattern.labels) and not known.write_recording:
                yield left_out.WIRING


def recording_writer_for(suffix: str) -> RecordingWriter | None:
    """The writer of whole recordings for a file's format, or None if it holds only one moment."""
    return next((each.write_recording for each in FORMATS if suffix.lower() in each.suffixes), None)
