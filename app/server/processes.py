"""Starting and stopping pools of worker processes."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ProcessPoolExecutor
from typing import Any


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def possible_workers(wanted: int) -> int:
    """Windows can wait for only so many processes at once."""
    return min(wanted, 61) if sys.platform == "win32" else wanted


def worker_pool(workers: int, niceness: int = 0) -> ProcessPoolExecutor:
    """Workers that leave Ctrl-C to their parent, and exit when it dies, however it dies."""
    return ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _prepare, (niceness,))


def stop_now(pool: ProcessPoolExecutor) -> None:
    """End a pool without waiting for the work in hand."""
    # Python 3.14 has `terminate_workers` for this.
    workers = list((pool._processes or {}).values())
    pool.shutdown(wait=False, cancel_futures=True)
    for worker in workers:
        worker.terminate()


def stop_before_exit(pool: ProcessPoolExecutor) -> None:
    """Also wait for the pool's own thread. Python prints a traceback if it exits while that is closing."""
    manager: Any = pool._executor_manager_thread  # its stub has the wrong type
    stop_now(pool)
    if manager:
        manager.join()


def _prepare(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if niceness and hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
