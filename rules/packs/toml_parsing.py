"""From TOML to plain data, or to the line and likely cause of the first syntax error."""

import re
import tomllib
from typing import Any

from rules.packs.file_text import SAVE_AS
from rules.packs.limits import LARGEST_NUMBER, MOST_DEPTH, MOST_VALUES
from rules.packs.model import PackError
from rules.packs.spelling import quoted

_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]|\\.)*+"?|'''
    r"""'''(?:[^']|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*""",
    re.DOTALL,
)
_ANY_CASE = re.compile(r"^[ \t]*+\[\[?+[\w .-]++\]|\b(?:true|false)\b", re.IGNORECASE | re.MULTILINE | re.ASCII)
_LONG_NUMBER = re.compile(r"\d[\d_]{100}")
_POSITION = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)
_SAVED_SHEET = re.compile(r"(?:sep=.\n)?[^#=\[\n][^=\n,;\t]*+[,;\t][^=\n]*+\n[^=\n,;\t]*+[,;\t]")
_TOO_DEEP = f"tables and lists may be nested {MOST_DEPTH} deep at most."


def parse_toml(text: str) -> dict[str, Any]:
    code = _without_text(text)
    if not code.strip():
        raise PackError(["The file is empty. Export a house pack to start from."])
    if code.lstrip()[0] in "{<":
        raise PackError(["The file looks like JSON or a web page, and a pack is TOML. Export one to start from."])
    if _SAVED_SHEET.match(text.lstrip()):
        raise PackError([f"The file looks like one sheet saved as text (.csv), and a pack has several. {SAVE_AS}"])
    if "=" not in text:
        raise PackError(["The file has no fields that can be read. Save the pack as plain text, in UTF-8."])
    _refuse_excess(code)
    text = _lower_keywords(text, code)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        lines = text.split("\n")
        complaint, number = _position(error, lines)
        line = lines[number - 1]
        problem = f"line {number}: {_explain(complaint, line)} The line is: {quoted(line.strip(), 80)}"
        raise PackError([problem]) from None


def _without_text(toml: str) -> str:
    """The same length and lines, with strings as runs of quotes and comments as spaces."""

    def blank(match: re.Match[str]) -> str:
        filler = " " if match[0][0] == "#" else '"'
        return "\n".join(filler * len(line) for line in match[0].split("\n"))

    return _STRING_OR_COMMENT.sub(blank, toml)


def _refuse_excess(code: str) -> None:
    """Before parsing, as a long dotted key or number costs the parser quadratic time, and deep lists its stack."""
    if sum(map(code.count, "=,[{")) > 2 * MOST_VALUES:
        raise PackError([f"The file holds more than {MOST_VALUES:,} values, the most that a pack may."])
    depth = 0
    for number, line in enumerate(code.split("\n"), 1):
        if _LONG_NUMBER.search(line):
            raise PackError([f"line {number}: a number may be {LARGEST_NUMBER:,} at most."])
        dots = 0
        for sign in re.findall(r"[][{}.,=]", line):
            depth = max(0, depth + (sign in "[{") - (sign in "]}"))
            dots = dots + 1 if sign == "." else 0
            if depth + dots > MOST_DEPTH:
                raise PackError([f"line {number}: {_TOO_DEEP}"])


def _lower_keywords(text: str, code: str) -> str:
    """TOML refuses `True`, and takes `[[Cards]]` and `[[cards]]` for two lists."""
    characters = list(text)
    for match in _ANY_CASE.finditer(code):
        characters[match.start() : match.end()] = map(str.lower, text[match.start() : match.end()])
    return "".join(characters)


def _position(error: tomllib.TOMLDecodeError, lines: list[str]) -> tuple[str, int]:
    match = _POSITION.fullmatch(str(error))
    last_written = max(number for number, line in enumerate(lines, 1) if line.strip())
    return match[1] if match else "Invalid statement", int(match[2]) if match and match[2] else last_written


def _explain(complaint: str, line: str) -> str:
    code = _without_text(line)
    causes = (
        (re.search("[“”„‘’«»]", code), 'curly quotes cannot enclose text. Use straight ones: "like this".'),
        (complaint.startswith("Cannot"), "this is given twice. Remove one, or add the [[heading]] between them."),
        (complaint.startswith("Duplicate"), "a field is given twice. Remove one."),
        (complaint.startswith(("Unterminated", "Illegal character '\\n'")), "the text has no closing quote."),
        ("invalid character" in complaint.lower(), "remove the invisible control character, or close the quote."),
        (complaint.startswith("Unescaped"), "write a backslash in text twice."),
        (code.count("{") > code.count("}"), "close the { with a } on the same line."),
        (complaint == "Unclosed array", "a comma or a closing ] is missing, here or on the line before."),
        (complaint == "Unclosed inline table", "a comma is missing between two fields."),
        (complaint == "Invalid value", "a value is missing, or is text without its quotes."),
        (complaint.startswith("Expected '='"), 'write a field as name = "value".'),
        (complaint.startswith("Expected newline"), 'the value goes on too long. Quote text, and write " in it as \\".'),
    )
    return next((advice for applies, advice in causes if applies), f"{complaint[0].lower()}{complaint[1:80]}.")
