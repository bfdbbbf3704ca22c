"""Commands that study and tune models."""

from typer import Typer

app = Typer()
