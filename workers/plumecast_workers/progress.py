"""How a long job shows its progress, without knowing whether anyone is watching."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

# Given a title, opens a display and yields the function that moves it from 0 to 1.
ShowProgress = Callable[[str], AbstractContextManager[Callable[[float], None]]]


@contextmanager
def unseen(title: str) -> Iterator[Callable[[float], None]]:
    yield lambda share: None
