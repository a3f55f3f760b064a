"""The two decorators that compile code, and where the result is cached."""

import hashlib
import inspect
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs

from games import engine

Function = TypeVar("Function", bound=Callable[..., Any])

_njit: Any = numba.njit
_config: Any = numba.config
_RULES = ("board", "triads", "position", "ending")
# Without the runtime, arrays are not reference-counted, which would cost more than most of these functions.
_OPTIONS = {"nogil": True, "error_model": "numpy", "no_cfunc_wrapper": True, "_nrt": False}


def inlined(function: Function) -> Function:
    """Compile into each caller. It may neither allocate an array nor return one."""
    return cast(Function, _njit(forceinline=True, **_OPTIONS)(function))


def compiled(signature: Any, **options: Any) -> Callable[[Function], Function]:
    """Compile on import, or load from the cache: for recursive functions and those that Python calls.

    The function releases the GIL. It may call what is in its own folder and in the kernel. To allocate
    arrays it needs `_nrt=True`.
    """

    def decorate(function: Function) -> Function:
        root = _config.CACHE_DIR
        # Numba would notice a change to the function's own file, but not to what it calls.
        version = _fingerprint(Path(inspect.getfile(function)).parent)
        _config.CACHE_DIR = str(Path(root or platformdirs.user_cache_path("triapon") / "numba") / version)
        try:
            dispatcher = _njit(cache=True, **(_OPTIONS | options))(function)
        finally:
            _config.CACHE_DIR = root
        # A recursive function finds itself by name, before the decorator has returned.
        with numba.core.typeinfer.register_dispatcher(dispatcher):
            dispatcher.compile(signature)
        dispatcher.disable_compile()
        return cast(Function, dispatcher)

    return decorate


@cache
def _fingerprint(folder: Path) -> str:
    rules = [Path(engine.__file__).with_name(f"{name}.py") for name in _RULES]
    numbering = Path(__file__).parent.parent / "endgame" / "table.py"
    sources = [*rules, numbering, *sorted(Path(__file__).parent.glob("*.py")), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
