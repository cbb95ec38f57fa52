"""Rule files inside a pattern's own text: after its cells, where Golly 5 looks, or before them."""

import re
from collections.abc import Iterable, Iterator, Mapping

from ....core.errors import RuleError
from ....core.rules.files.rule_file import RuleFile

_HEADING = re.compile(r"\A@RULE\b.*\n")
_AS_WRITTEN = re.compile(rb"!\n\n(?=@RULE (\S++)\n)")
_START = re.compile(rb"^[ \t]*+@RULE[ \t]++(\S++)", re.MULTILINE)
_BEHAVIOUR = re.compile(rb"^[ \t]*+@(?:TABLE|TREE)", re.MULTILINE)
_PATTERN = re.compile(rb"^(?:#[A-Z].*\n){0,500}[ \t]*+x *= *[0-9]++ *, *y *=", re.MULTILINE)


class RuleTexts(Mapping[str, bytes]):
    """The rule files that came with some patterns, by name.

    Asking for a name that two different files share raises, since either could be meant.
    """

    def __init__(self, named: Iterable[tuple[str, bytes]]):
        self._texts: dict[str, list[bytes]] = {}
        for name, text in named:
            self._texts.setdefault(name, []).append(text)

    def __getitem__(self, name: str) -> bytes:
        first, *others = self._texts[name]
        if any(other.split() != first.split() for other in others):
            raise RuleError(
                f"there are two different rule files called {name}; keep only this pattern's own"
            )
        return first

    def __iter__(self) -> Iterator[str]:
        return iter(self._texts)

    def __len__(self) -> int:
        return len(self._texts)


def spell_rule_text(file: RuleFile) -> bytes:
    """A rule file as it follows an RLE's cells. Golly needs its first line to be just the name."""
    return f"\n@RULE {file.name}\n{_HEADING.sub('', file.text)}\n".encode(errors="replace")


def without_written_rule(text: bytes) -> tuple[bytes, list[tuple[str, bytes]]]:
    """Part an RLE that we saved from the rule file after it, in which nothing is forum markup."""
    rule = _AS_WRITTEN.search(text) if text.startswith(b"#CXRLE") else None
    behaviour = rule and _BEHAVIOUR.search(text, rule.end())
    if not rule or not behaviour or _PATTERN.search(text, behaviour.end()):
        return text, []
    return text[: rule.end()], [(rule[1].decode(), text[rule.end() :])]


def without_rule_texts(text: bytes) -> tuple[bytes, list[tuple[str, bytes]]]:
    """The text, with blank lines in place of its rule files, and each of those after its name.

    A rule file runs to the next one, to an RLE that follows its table, or to the end.
    """
    starts = list(_START.finditer(text)) if b"@RULE" in text else []
    if not starts:
        return text, []
    kept, rules = [text[: starts[0].start()]], []
    for start, following in zip(starts, [*starts[1:], None], strict=True):
        whole = text[start.start() : following.start() if following else None]
        behaviour = _BEHAVIOUR.search(whole)
        if not behaviour:  # only a mention, or colours alone
            kept.append(whole)
            continue
        pattern = _PATTERN.search(whole, behaviour.end())
        rule = whole[: pattern.start()] if pattern else whole
        rules.append((start[1].decode(), rule))
        kept += [b"\n" * rule.count(b"\n"), whole[len(rule) :]]
    return b"".join(kept), rules
