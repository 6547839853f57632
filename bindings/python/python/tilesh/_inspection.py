"""Looking inside a solver of this process: its source, and what its parts do."""

from __future__ import annotations

import contextlib
import linecache
import sys
import sysconfig
from collections.abc import Callable
from typing import Any

from ._call import is_own_file
from ._harness import observer
from ._inputs import valid_text
from ._time_limit import TimeUp, call_within

SECONDS_TO_REPORT = 15.0
LIBRARIES = ("<frozen", *(sysconfig.get_path(name) for name in ("stdlib", "platstdlib", "purelib", "platlib")))


def users_file(name: str) -> str | None:
    return None if name.startswith(LIBRARIES) or "site-packages" in name or is_own_file(name) else name


def source_of(name: str) -> str | None:
    """`linecache` also has the cells of a notebook."""
    return users_file(name) and valid_text("".join(linecache.getlines(name)))


def observe(request: dict[str, Any], run: Callable[[], Any]) -> str | None:
    """The observer's report of one run, however that ends."""
    # `call_within` ends a long run, so the observer need not.
    watcher = observer.Observer(request, users_file, lambda: None)
    profiler = sys.getprofile()

    def observed() -> None:
        sys.setprofile(watcher)
        run()

    try:
        with contextlib.suppress(Exception, SystemExit, TimeUp):
            call_within(request["seconds"], observed)
    finally:
        sys.setprofile(profiler if callable(profiler) else None)
    with contextlib.suppress(SystemExit, TimeUp):
        return str(call_within(SECONDS_TO_REPORT, watcher.report))
    return None
