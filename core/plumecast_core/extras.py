"""Packages that come with an optional extra."""

from importlib import import_module
from typing import Any

from plumecast_core.errors import PlumecastError


def studies_package(name: str) -> Any:
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        raise PlumecastError(f"This needs {error.name}: pip install 'plumecast[studies]'.") from None
