"""The guide and the reference, which are Markdown files under `docs`: as HTML, and by search."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import urljoin, urlsplit

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ....resources import FOLDER

DOCS = FOLDER.parent / "docs"

# fmt: off
_PARTS = {
    "guide": (
        "drawing", "rules-and-tilings", "what-is-it", "searching", "building", "sharing", "lesson",
    ),
    "reference": (
        "window", "keys", "glossary", "tilings", "rules", "three-dimensions", "hyperbolic",
        "library", "identify", "search", "exact-search", "circuits", "figures", "formats",
        "limits", "command-line", "options", "api", "papers",
    ),
}
"""The folders of `docs` that users read, and their pages in the order of the contents."""
# fmt: on
PAGES = tuple(f"{part}/{stem}.md" for part, stems in _PARTS.items() for stem in stems)
GLOSSARY = "reference/glossary.md"

_COMMENT = re.compile(r"^<!--.*-->$", re.MULTILINE)
_HEADING = re.compile(r"(#{1,6}) +(.*)")
_LINK = re.compile(r"!?\[([^\]]*)\]\([^)]*\)")
_ITALICS = re.compile(r"(?<![\w*])\*(\w(?:[\w -]*\w)?)\*")
_EXCERPT_LETTERS = 90


class ManualSection(NamedTuple):
    """A heading of the manual, and the text under it."""

    page: str
    """The file's path in `docs`."""
    anchor: str
    level: int
    title: str
    lines: list[str]
    """Up to the next heading, with no markup."""


class Match(NamedTuple):
    """A section that a search found, and a few words from it."""

    section: ManualSection
    excerpt: str


def _text_of(page: str) -> str:
    """A page's Markdown, without its notes to developers."""
    return _COMMENT.sub("", (DOCS / page).read_text(encoding="utf-8"))


@cache
def sections() -> tuple[ManualSection, ...]:
    """Every section of every page, in order."""
    return tuple(section for page in PAGES for section in sections_of(page))


def sections_of(page: str) -> list[ManualSection]:
    """Split a page at its headings. It goes by lines, as a full parse would stall the window."""
    found: list[ManualSection] = []
    anchors: Counter[str] = Counter()
    is_code = False
    for line in _text_of(page).splitlines():
        if line.lstrip().startswith("```"):
            is_code = not is_code
        elif not is_code and (heading := _HEADING.fullmatch(line)):
            title = _plain(heading[2])
            found.append(
                ManualSection(page, _new_anchor(title, anchors), len(heading[1]), title, [])
            )
        elif found and line.strip("|-: "):
            found[-1].lines.append(line.strip() if is_code else _plain(line))
    return found


def _plain(markdown: str) -> str:
    """A line of Markdown without its markup."""
    text = _LINK.sub(r"\1", markdown).replace("`", "").replace("**", "")
    cells = _ITALICS.sub(r"\1", text).strip("| ").split(" | ")
    return ": ".join(filter(None, cells)).replace("\\|", "|")


def _new_anchor(title: str, used: Counter[str]) -> str:
    """A heading's anchor, numbered if it recurs. It is GitHub's, so a link works there too."""
    anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
    used[anchor] += 1
    return anchor if used[anchor] == 1 else f"{anchor}-{used[anchor] - 1}"


def word_finder(word: str) -> str:
    """A regular expression for a word, or any that it begins: "script" is not in "description"."""
    return (r"(?<![^\W_])" if word[:1].isalnum() else "") + re.escape(word)


def _places(word: str, text: str) -> list[int]:
    """Where a word is found in some text. Both are in lower case."""
    found = re.finditer(word_finder(word), text) if word in text else ()
    return [each.start() for each in found]


def words_of(text: str) -> list[str]:
    """The words to search for, in lower case and with the manual's British spellings."""
    return re.sub("(neighb|col|behavi)or", r"\1our", text.casefold()).split()


def search(text: str) -> list[Match]:
    """The sections that hold every word: a definition, then headings, then the most mentions."""
    words = words_of(text)
    if not words:
        return []
    phrase, ranked = " ".join(words), []
    for section in sections():
        title = section.title.casefold()
        whole = " ".join([title, *section.lines]).casefold()
        if all(mentions := [len(_places(word, whole)) for word in words]):
            term = _definition(section, phrase)
            in_title = sum(bool(_places(word, title)) for word in words)
            rank = bool(term), in_title, len(_places(phrase, whole)), sum(mentions)
            ranked.append((rank, Match(section, _excerpt(term or section.lines, words))))
    return [match for _, match in sorted(ranked, key=lambda pair: pair[0], reverse=True)]


def _definition(section: ManualSection, phrase: str) -> list[str]:
    """The lines of a glossary's section whose term holds the phrase."""
    lines = section.lines if section.page == GLOSSARY else []
    return [line for line in lines if _places(phrase, line.partition(":")[0].casefold())]


def _excerpt(lines: list[str], words: list[str]) -> str:
    """A short piece of the line that has the most of these words, around the first of them."""

    def first_places(line: str) -> list[int]:
        return [at for word in words for at in _places(word, line.casefold())[:1]]

    line = max(lines, key=lambda line: len(first_places(line)), default="")
    place = min(first_places(line), default=0)
    start = line.rfind(" ", 0, max(0, place - _EXCERPT_LETTERS // 4)) + 1
    end = start + _EXCERPT_LETTERS
    return ("…" if start else "") + line[start:end] + ("…" if end < len(line) else "")


def page_html(page: str) -> str:
    """A page of the manual, in the subset of HTML that Qt shows."""
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens = parser.parse(_text_of(page))
    anchors: Counter[str] = Counter()
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "table_open":
            token.attrs |= {"cellspacing": 0, "cellpadding": 5}
        elif token.type == "fence":
            token.content = token.content.rstrip("\n")
        elif token.children:
            token.children = list(_without_dead_links(token.children, page))
            if before and before.type == "heading_open":
                name = _new_anchor(_plain(token.content), anchors)
                token.children.insert(0, Token("html_inline", "", 0, content=f'<a name="{name}">'))
                token.children.append(Token("html_inline", "", 0, content="</a>"))
    return str(parser.renderer.render(tokens, parser.options, {}))


def _without_dead_links(tokens: list[Token], page: str) -> Iterator[Token]:
    """The tokens, with only the text of links that lead neither to a page nor to the web."""
    is_dead = False
    for token in tokens:
        if token.type == "link_open":
            target = urlsplit(urljoin(page, str(token.attrs["href"])))
            is_dead = not (target.path in PAGES or target.scheme in ("http", "https"))
        if not (is_dead and token.type in ("link_open", "link_close")):
            yield token
