"""How the CPU's cores are used.

A small GRU is a long chain of small products. Splitting each across cores gains nothing, and is many times
slower when another process wants a core. So small networks run on one core each, several side by side.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import torch

CORES = torch.get_num_threads()  # OMP_NUM_THREADS sets it
SMALL_UNITS = 256

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def torch_threads(count: int) -> Iterator[None]:
    """For the calling thread."""
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def side_by_side(work: Callable[[Item], Result], items: Iterable[Item], threads_each: int = 1) -> list[Result]:
    def run(item: Item) -> Result:
        torch.set_flush_denormal(True)  # far hours' gradients and shares underflow, which slows a CPU tenfold
        with torch_threads(threads_each):
            return work(item)

    pool = ThreadPoolExecutor(CORES // threads_each, "torch")
    try:
        with torch_threads(torch.get_num_threads()):  # the pool's threads change the default for new ones
            return list(pool.map(run, items))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
