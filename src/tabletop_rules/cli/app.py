"""Registers the commands with Typer, and turns their exceptions into messages and exit codes."""

import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from tabletop_rules._support.wording import described
from tabletop_rules.cli import catalog, match, play, replay, review, sheet, train
from tabletop_rules.cli.playtest import playtest
from tabletop_rules.cli.screen import print_error, unset_invalid_size
from tabletop_rules.errors import TabletopError


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        """Run the command, and report an uncaught `EOFError`, which Typer would treat as Ctrl-D."""
        try:
            return super().invoke(ctx)
        except EOFError as error:
            print_error(described(error))
            raise typer.Exit(1) from error


app = typer.Typer(
    cls=_Commands, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
)
app.command("demo")(catalog.demo)
app.command("list")(catalog.list_games)
app.command("play")(play.play)
app.command("replay")(replay.replay)
app.command("review")(review.review)
app.command("match")(match.match)
app.command("playtest")(playtest)
app.command("train")(train.train)
app.command("sheet")(sheet.sheet)
app.command("check")(catalog.check)


@app.callback(invoke_without_command=True)
def _top(
    context: typer.Context,
    show_version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Play, replay, review and test Qwixx, Quixo and their variants."""
    if show_version or context.invoked_subcommand is None:
        print(f"tabletop-rules {version('tabletop-rules')}" if show_version else context.get_help())
        raise typer.Exit


def run(arguments: Sequence[str]) -> int:
    """Run a command and return its exit status. An error is printed as one line on stderr."""
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    unset_invalid_size()
    try:
        return int(app(list(arguments), "tabletop-rules", standalone_mode=False) or 0)
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except typer.TyperException as error:
        print_error(f"{error.format_message().rstrip('.')}. See --help.")
        return 2
    except OSError as error:
        print_error(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (TabletopError, ImportError) as error:
        print_error(str(error))
    except Exception as error:  # Probably a bug in a plugin, so help its author to locate it.
        print_error(described(error))
    return 1
