"""Reads values from a text, one after another. What it cannot read ends the program with 1."""

import json
import re
import sys
from typing import Any


class Reader:
    """Passes over the blanks and line breaks before a value."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def integer(self) -> int:
        """The next whole number."""
        return int(self._take(r"\s*(-?\d+)", "an integer"))

    def decimal(self) -> float:
        """The next number, with or without a decimal point."""
        return float(self._take(r"\s*(-?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?)", "a number"))

    def character(self) -> str:
        """The next character that is not a blank."""
        return self._take(r"\s*(\S)", "a character")

    def word(self, stop: str = "") -> str:
        """The characters up to a blank, or up to `stop`."""
        return self._take(rf"\s*([^\s{re.escape(stop)}]+)", "a word")

    def line(self) -> str:
        """The rest of this line."""
        return self._take(r"(?:(?<=\S) )?(.*)", "a line")

    def value(self) -> Any:
        """The next line as JSON, which is how a function's arguments and its result are written."""
        return json.loads(self._take(r"\s*(.+)", "a JSON value"))

    def rest(self) -> list[str]:
        """All words that are left."""
        return self._take(r"(?s)(.*)", "the rest").split()

    def next_line(self) -> None:
        """Goes to the start of the next line."""
        self._take(r"(.*)\n?", "a line")

    def sees(self, text: str) -> bool:
        """Whether `text` comes next. With a blank at its end, it has to be a whole word."""
        return self._match(_pattern(text)) is not None

    def skip(self, text: str) -> bool:
        """Passes over `text` if it comes next."""
        return self.sees(text) and self._take(_pattern(text), text) != ""

    def at_line_end(self) -> bool:
        """Whether this line has no more values."""
        return self._match(r" *(\n|$)") is not None

    def at_end(self) -> bool:
        """Whether the text has no more values."""
        return self._match(r"\s*\Z") is not None

    def _match(self, pattern: str) -> "re.Match[str] | None":
        return re.compile(pattern).match(self.text, self.position)

    def _take(self, pattern: str, name: str) -> str:
        found = self._match(pattern)
        if found is None:
            sys.exit(f"expected {name}, found {self.text[self.position :].strip()[:20]!r}")
        self.position = found.end()
        return found[1]


def _pattern(text: str) -> str:
    words = r"\s+".join(re.escape(word) for word in text.split())
    end = {" ": r"(?!\S)", "\n": r"(?= *(\n|$))"}.get(text[-1], "")
    return rf"\s*({words}){end}"
