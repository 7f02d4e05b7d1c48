"""The bar that shows during a long piece of work."""

from collections.abc import Iterable

from rich.console import Console
from rich.progress import Progress


def run_with_progress(title: str, steps: Iterable[float], show: bool) -> None:
    """Run some steps, each of which yields the share that is done. Only a terminal gets a bar."""
    console = Console(stderr=True)
    with Progress(
        console=console, transient=True, disable=not (show and console.is_terminal)
    ) as bar:
        task = bar.add_task(title, total=1)
        for done in steps:
            bar.update(task, completed=done)
