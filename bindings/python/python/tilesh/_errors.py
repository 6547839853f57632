"""What goes wrong, in Python's terms."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator

from _tilesh import native


class Error(Exception):
    """Bad input, or work that could not be done.

    `kind` is "syntax", "board", "move", "state", "file", "too-large", "program", "limit" or "internal". `hint` says
    what to do next, and `file`, `line` and `column` give the place in a board's text. Each of those may be None.
    """

    def __init__(
        self,
        message: str,
        kind: str = "syntax",
        hint: str | None = None,
        file: str | None = None,
        line: int | None = None,
        column: int | None = None,
    ) -> None:
        super().__init__(message)
        self.message, self.kind, self.hint = message, kind, hint
        self.file, self.line, self.column = file, line, column

    def __str__(self) -> str:
        place = f" ({self.file}, line {self.line})" if self.file else ""
        return self.message + place + (f"\n{self.hint}" if self.hint else "")


class ReadingWarning(UserWarning):
    """A board was read with a guess, as when 9 is taken for its blank."""


@contextlib.contextmanager
def native_errors() -> Iterator[None]:
    try:
        yield
    except native.Failure as failure:
        raise Error(*failure.args) from None


def with_keywords(text: str) -> str:
    """The text with each option of the shell, such as `--goal spiral`, written as a keyword argument."""

    def keyword(option: re.Match[str]) -> str:
        name, value = option[1].replace("-", "_"), option[2]
        # A value in capitals, such as the K of `--index K`, only stands for one.
        return f'`{name}="{value}"`' if value and not value.isupper() else f"`{name}=`"

    parts = re.sub(r"`--([a-z-]+)(?: ([^` ]+))?`", keyword, text).split("`")
    # Every second part is quoted. An option there belongs to a whole command of the shell.
    return "`".join(part if at % 2 else re.sub(r"(?<= )--([a-z]+)\b", r"`\1=`", part) for at, part in enumerate(parts))
