"""A Markdown or plain-text file as headings, items, paragraphs and table rows, each with its lines."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.utils import normalizeReference

from leadcheck import limits
from leadcheck.biblio.identifiers import spot
from leadcheck.errors import LeadcheckError

_CODE_OR_COMMENT = re.compile(
    r"(?P<code>^[ \t]*(?P<fence>```+|~~~+)[^\n`]*\n.*?(?:^[ \t]*(?P=fence)|\Z)|`[^`\n]+`)"
    r"|(?P<hidden><!--.*?(?:-->|\Z)|\{/\*.*?(?:\*/\}|\Z)|<pre\b.*?(?:</pre>|\Z)"
    r"|\A---\n(?:\w[\w-]*:[^\n]*\n(?:[ \t-][^\n]*\n)*?)+---$)",
    re.DOTALL | re.MULTILINE,
)
_SWITCH = re.compile(r"leadcheck[:\s-]+(off|on|ignore-next-line|ignore|skip|disable|enable)\b", re.IGNORECASE)
_BULLET = re.compile(r"^([ \t]*)(?:[•◦▪‣●○·・■□–—][ \t]*|[-*+][\u00a0\u3000]|(\d+)[、）]\s*)", re.MULTILINE)
_NUMBERED = re.compile(r"(\d+(?:\.\d+)*)[.、]?[ \t\u00a0\u3000]+(\S.*)")
_DEFINITION = re.compile(r"""\[([^\]^][^\]]*)\]:\s*<?(\S+?)>?(?:\s+["'(](.*)["')])?\s*""")
_FOOTNOTE = re.compile(r"\\?\[\^?([\w-]{1,40})\\?\]:\s*|\\?\[(\d{1,4})\\?\]\s+")


@dataclass
class Block:
    kind: str  # heading, item, text, row, note (a footnote or numbered source) or definition
    line: int
    source: str
    level: int = 0
    label: str = ""  # what a note, a definition or a numbered item is referred to by
    cells: list[str] = field(default_factory=list)
    header: list[str] = field(default_factory=list)
    parent: Block | None = field(default=None, repr=False)
    children: list[Block] = field(default_factory=list, repr=False)

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.source.count("\n") + 1)


@dataclass
class Document:
    blocks: list[Block] = field(default_factory=list)
    references: dict[str, Any] = field(default_factory=dict)
    skipped: dict[int, str] = field(default_factory=dict)  # the lines of code, comments and switched-off regions


def read_document(text: str, label: str, *, is_prose: bool = False) -> Document:
    """In prose, a numbered line is never a heading, and a paragraph's lines are never a list."""
    document = Document()
    text = _without_comments(text, document.skipped)
    lines = _BULLET.sub(_as_markdown_bullet, text).split("\n")
    lines = lines if is_prose else _with_marked_headings(lines)
    _refuse_deep_nesting(lines, label)
    # Definitions and HTML are left as text, to be read with their lines. Indentation means code in Markdown alone.
    unused = ["reference", "html_block", "inline", "text_join"]
    unused += [] if label.lower().endswith((".md", ".markdown")) else ["code"]
    # Every rule is tried on every line, so those that the text gives no occasion for are left out.
    signs = {"table": "|", "fence": "`~", "blockquote": ">"}
    unused += [rule for rule, own in signs.items() if not any(sign in text for sign in own)]
    unused += [] if re.search(r"(?m)^[ \t>]*[-=*_][-=*_ \t]*$", text) else ["hr", "lheading"]
    parser = MarkdownIt("commonmark", {"maxNesting": 2 * limits.NESTING + 10}).enable("table").disable(unused)
    simple = _take_simple_items(lines) if "```" not in text and "~~~" not in text else []
    _Walker(document, is_prose).walk(parser.parse("\n".join(lines)))
    document.blocks = sorted([*document.blocks, *simple], key=lambda block: block.line)
    return document


def _take_simple_items(lines: list[str]) -> list[Block]:
    """A one-line item between two others can be nothing else. Long lists are mostly those, and skip the parser."""
    is_item = [line.startswith("- ") and line[2:3].isalpha() for line in lines]
    places = [place for place in range(1, len(lines) - 1) if all(is_item[place - 1 : place + 2])]
    items = [Block("item", place + 1, lines[place][2:].strip()) for place in places]
    for place in places:
        lines[place] = ""
    return items


def _as_markdown_bullet(bullet: re.Match[str]) -> str:
    if bullet[0].strip() in "–—" and not bullet[0].endswith(" "):
        return bullet[0]
    return f"{bullet[1]}{bullet[2]}. " if bullet[2] else f"{bullet[1]}- "


def _without_comments(text: str, skipped: dict[int, str]) -> str:
    switches: list[tuple[int, str]] = []
    line, counted = 1, 0

    def blank(hit: re.Match[str]) -> str:
        nonlocal line, counted
        if hit["code"]:
            return hit[0]
        line, counted = line + text.count("\n", counted, hit.start()), hit.start()
        if switch := _SWITCH.search(hit[0]):
            switches.append((line, switch[1].lower()))
        breaks = hit[0].count("\n")
        skipped.update(dict.fromkeys(range(line, line + breaks + 1), "comment"))
        return "\n" * breaks

    lines = _CODE_OR_COMMENT.sub(blank, text).split("\n")
    for number in _switched_off(switches, lines):
        lines[number - 1], skipped[number] = "", "switched off"
    return "\n".join(lines)


def _switched_off(switches: list[tuple[int, str]], lines: list[str]) -> set[int]:
    off: set[int] = set()
    since = 0
    for line, switch in [*switches, (len(lines), "on")]:
        if switch in ("off", "disable"):
            since = since or line
        elif switch in ("on", "enable"):
            off.update(range(since, line + 1) if since else ())
            since = 0
        else:
            stands_alone = switch.endswith("line") or not lines[line - 1].strip()
            off.add(min(line + stands_alone, len(lines)))
    return off


def _refuse_deep_nesting(lines: list[str], label: str) -> None:
    """The Markdown parser drops what is nested past its limit without a word."""
    indents: list[int] = []
    for number, line in enumerate(lines, 1):
        if opening := re.match(r"([ \t]*)((?:>[ \t]?|(?:[-*+]|\d+[.)])[ \t]+)+)(?=[^\s*-])", line):
            indent = len(opening[1].expandtabs(4))
            indents = [*(each for each in indents if each < indent), indent]
            if len(indents) + len(re.findall(r">|[^\s>]+", opening[2])) - 1 > limits.NESTING:
                raise LeadcheckError(f"{label}:{number}: nested deeper than the limit of {limits.NESTING} levels")


def _with_marked_headings(lines: list[str]) -> list[str]:
    """Plain text numbers its headings. One differs from a list item in that it has no numbered neighbour."""
    if sum(line.startswith("##") for line in lines) > 1:
        return lines
    filled = [place for place, line in enumerate(lines) if line.strip()]
    numbered = {place: hit for place in filled if (hit := _NUMBERED.fullmatch(lines[place]))}
    marked = list(lines)
    for before, place, after in zip([-1, *filled], filled, filled[1:], strict=False):
        hit = numbered.get(place)
        if not hit or len(hit[2]) > 90 or re.search(r"[;；。.]\s*$|[—–] ", hit[2]) or any(spot(lines[place])):
            continue
        follows = before in numbered and marked[before] == lines[before] and _is_next(numbered[before][1], hit[1])
        leads_on = after in numbered and _is_next(hit[1], numbered[after][1])
        if (before < place - 1 or before < 0) and not (follows or leads_on or lines[after][0].isspace()):
            marked[place] = f"{'#' * min(6, hit[1].count('.') + 2)} {lines[place]}"
    return marked


def _is_next(first: str, second: str) -> bool:
    return first.isdecimal() and second.isdecimal() and len(first + second) < 12 and int(second) == int(first) + 1


class _Walker:
    def __init__(self, document: Document, is_prose: bool) -> None:
        self.document, self.is_prose = document, is_prose
        self.items: list[Block] = []
        self.header: list[str] = []

    def walk(self, tokens: list[Any]) -> None:
        blocks = self.document.blocks
        for place, token in enumerate(tokens):
            line = token.map[0] + 1 if token.map else 0
            if token.type == "list_item_open":
                item = Block("item", line, "", label=token.info, parent=self.items[-1] if self.items else None)
                if item.parent:
                    item.parent.children.append(item)
                self.items.append(item)
                blocks.append(item)
            elif token.type == "list_item_close":
                self.items.pop()
            elif token.type in ("fence", "code_block"):
                self.document.skipped |= dict.fromkeys(range(line, token.map[1] + 1), "code")
            elif token.type == "thead_open":
                self.header = []
            elif token.type == "tr_open" and tokens[place - 1].type != "thead_open":
                blocks.append(Block("row", line, "", header=self.header))
            elif token.type == "inline":
                self._take_text(tokens[place - 1], token.content, line)

    def _take_text(self, opening: Any, source: str, line: int) -> None:
        blocks = self.document.blocks
        if opening.type == "th_open":
            self.header.append(source)
            if any(spot(source)):
                blocks.append(Block("text", line, source))
        elif opening.type == "td_open":
            blocks[-1].cells.append(source)
            blocks[-1].source += f" | {source}" if blocks[-1].source else source
        elif opening.type == "heading_open" and (opening.markup[0] == "#" or not any(spot(source))):
            blocks.append(Block("heading", line, source, level=int(opening.tag[1])))
        elif self.items and blocks[-1] is self.items[-1] and not blocks[-1].source:
            own, *others = re.split(r"\n(?=\[\^?[\w-]+\]:)", source, maxsplit=1)
            blocks[-1].source, blocks[-1].line = re.sub(r"^\[[ xX]\] ", "", own), line
            for rest in others:
                self._take_paragraph(rest, line + own.count("\n") + 1)
        elif self.items:
            blocks.append(Block("item", line, source, parent=self.items[-1]))
            self.items[-1].children.append(blocks[-1])
        else:
            self._take_paragraph(source, line)

    def _take_paragraph(self, source: str, first: int) -> None:
        lines = source.split("\n")
        entries = sum(bool(re.search(r"\S\s?[—–\t]\s?\S|^<tr", line) or any(spot(line))) for line in lines)
        is_list = not self.is_prose and len(lines) > 1 and entries > len(lines) / 2
        current = None
        for number, line in enumerate((line.strip() for line in lines), first):
            definition, footnote = _DEFINITION.fullmatch(line), _FOOTNOTE.match(line)
            if definition and "/" in definition[2]:
                target = {"href": definition[2], "title": definition[3] or "", "line": number}
                self.document.references.setdefault(normalizeReference(definition[1]), target)
                self.document.blocks.append(Block("definition", number, line, label=definition[1]))
                current = None
            elif footnote:
                current = Block("note", number, line[footnote.end() :], label=footnote[1] or footnote[2])
                self.document.blocks.append(current)
            elif current and not (is_list and current.kind == "text"):
                current.source += f"\n{line}"
            else:
                current = Block("text", number, line, level=int(is_list))
                self.document.blocks.append(current)
