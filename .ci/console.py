"""Types at the prompt of the tilesh that the arguments start. Rust's own tests cannot make a terminal under Wine."""

import sys
from typing import Any

import pexpect


def main(program: str, *arguments: str) -> None:
    terminal = pexpect.spawn(program, list(arguments), timeout=60, dimensions=(24, 80), encoding="utf-8")
    conversation: list[tuple[str, Any]] = [
        ("", "tilesh>"),
        ("load 1 2 3/4 0 5/7 8 6\r", "3x3>"),
        ("hist\t\r", "load 3x3"),
        ("solve\r", "shortest"),
        ("scramble 8x8 --seed 1; solve ida:manhattan\r", "under"),
        ("\x03", "nterrupted"),
        ("undo\r", "3x3>"),
        ("quit\r", pexpect.EOF),
    ]
    for typed, shown in conversation:
        terminal.send(typed)
        terminal.expect(shown)
    terminal.close()
    sys.exit(terminal.exitstatus != 0)


main(*sys.argv[1:])
