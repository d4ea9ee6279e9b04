"""Getting the compiled search into a process whose event loop must keep running meanwhile."""

import gc
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from importlib import import_module

KERNEL = "app.engine.kernel"
SWITCH_INTERVAL = 0.0002

_loading = threading.Lock()


def load() -> None:
    """Blocks until the search is loaded.

    The import gets a thread that Python waits for at exit, because shutting down under a half-loaded numba is unsafe.
    """
    with ThreadPoolExecutor(1, thread_name_prefix="solver-loading") as pool:
        pool.submit(_import_kernel).result()


def _import_kernel() -> None:
    with _loading:
        if KERNEL in sys.modules:
            import_module(KERNEL)  # Waits, if some other thread is half way through the import.
        else:
            with _brief_turns(), _no_collections():
                import_module(KERNEL)


@contextmanager
def _brief_turns() -> Iterator[None]:
    """numba is mostly Python. By default it would keep the GIL for 5 ms after each of the event loop's system calls."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_INTERVAL)
    try:
        yield
    finally:
        sys.setswitchinterval(interval)


@contextmanager
def _no_collections() -> Iterator[None]:
    """A full collection stops every thread, and numba's objects make each one long. Freezing exempts them for good."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if enabled:
            gc.enable()
