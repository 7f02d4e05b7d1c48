"""Runs the code in a tutorial's editor, and says where in it an error arose."""

import linecache
import sys
import traceback
import types

from tabletop_rules import OptionError, TabletopError, register

FILE = "<your code>"


def install(game: str, factory: str, code: str) -> None:
    """Run the code as a module, and register a function of it as a game."""
    module = sys.modules["your_code"] = types.ModuleType("your_code")
    linecache.cache[FILE] = len(code), None, code.splitlines(keepends=True), FILE
    exec(compile(code, FILE, "exec"), vars(module))
    if factory not in vars(module):
        raise OptionError(f"The code must define {factory}, which makes the game.")
    register(game, vars(module)[factory], replace=True)


def explained(error: BaseException) -> str:
    """Give an error's message, after the lines of the reader's code that led to it."""
    cause = error
    while isinstance(cause, TabletopError) and cause.__cause__:
        cause = cause.__cause__
    own = [frame for frame in traceback.extract_tb(cause.__traceback__) if frame.filename == FILE]
    is_ours = isinstance(error, TabletopError)
    message = [str(error)] if is_ours else traceback.format_exception_only(error)
    return "".join([*traceback.format_list(own[-5:]), *message])
