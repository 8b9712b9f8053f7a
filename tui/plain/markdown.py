"""A rules page as lines for the ear: no marks, no columns, and a paragraph to a line."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from tui.words.phrases import row_as_a_sentence


def spoken_lines(page: str) -> list[str]:
    """Tell a page, less its section on the full screen's keys."""
    page = re.sub(r"(?ms)^## Keys$.*?(?=^## |\Z)", "", page)
    return list(_lines(SyntaxTreeNode(MarkdownIt().enable("table").parse(page))))


def _lines(node: SyntaxTreeNode) -> Iterator[str]:
    match node.type:
        case "heading":
            yield f"{_text(node)}."
        case "paragraph" | "fence" | "code_block":
            yield _text(node).strip()
        case "table":
            rows = (row for row in node.walk() if row.type == "tr")
            headings, *cells = ([_text(cell) for cell in row.children] for row in rows)
            yield from (row_as_a_sentence(headings, row) for row in cells)
        case "list_item" if number := node.info:
            first, *rest = (each for child in node.children for each in _lines(child))
            yield from (f"{number}. {first}", *rest)
        case _:
            yield from (each for child in node.children for each in _lines(child))


def _text(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_text, node.children)) if node.children or node.is_nested else node.content
