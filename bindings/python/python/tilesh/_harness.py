"""The code with which the shell calls `FILE.py:FUNCTION`. The native library holds its text."""

import os
import sys
import types
from typing import TYPE_CHECKING

from _tilesh import native

__all__ = ["calling", "forms", "heuristic", "observer", "results", "source"]

if TYPE_CHECKING:
    from tilesh_harness import calling, forms, heuristic, observer, results, source  # noqa: TC004
else:
    for name, text in native.harness():
        module = globals()[name] = sys.modules[f"{__name__}.{name}"] = types.ModuleType(f"{__name__}.{name}")
        module.__package__, module.__file__ = __name__, os.path.join(os.path.dirname(__file__), f"<{name}>")
        exec(compile(text, module.__file__, "exec"), vars(module))  # noqa: S102
