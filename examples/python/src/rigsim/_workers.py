"""Threads for a world. They are native, since a world calls on them a hundred times a simulated second."""
import os
from ctypes import c_uint32, c_void_p, cast
from typing import Any

from . import _native as c
from ._errors import LimitError, UnsupportedError
from ._library import open_library

MAX_WORKERS = 1024
TaskRunner: Any = {entry[0]: entry[1] for entry in c.rigsim_world_options._fields_}["run_tasks"]

pools = open_library("libworkers",
                     {"thread_pool_create": [c_void_p, c_uint32], "thread_pool_destroy": [None, c_void_p]})


class Workers:
    """Gives a world's options a pool, if they ask for more than one worker."""

    def __init__(self, given: c.rigsim_world_options) -> None:
        self.pool, self.process = None, os.getpid()
        if given.workers <= 1:
            return
        self.pool = pools.thread_pool_create(given.workers) if given.workers <= MAX_WORKERS else None
        if not self.pool:
            raise LimitError(f"cannot start {given.workers} workers")
        given.run_tasks, given.task_user = cast(pools.thread_pool_run, TaskRunner), self.pool

    def check(self) -> None:
        """A forked process has the pool's locks without its threads, and would wait for ever."""
        if self.pool and self.process != os.getpid():
            raise UnsupportedError("a world with workers cannot step after a fork: make it in the new process")

    def end(self) -> None:
        pool, self.pool = self.pool, None
        if pool and self.process == os.getpid():
            pools.thread_pool_destroy(pool)
