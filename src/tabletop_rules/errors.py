"""The errors that the library raises."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

_Init = TypeVar("_Init", bound=Callable[..., None])


def _or_copy(init: _Init) -> _Init:
    """Let an `__init__` also be called with just another error of its class, to copy it.

    Gymnasium raises an error from another process again as `type(error)(error)`.
    """

    @functools.wraps(init)
    def init_or_copy(self: Exception, /, *args: Any, **kwargs: Any) -> None:
        if len(args) == 1 and not kwargs and type(args[0]) is type(self):
            original = args[0]
            self.args = original.args
            vars(self).update(vars(original))
            if hasattr(original, "__notes__"):
                self.__notes__ = list(original.__notes__)
        else:
            init(self, *args, **kwargs)

    return cast("_Init", init_or_copy)


class _CopyableError(Exception):
    @_or_copy
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)


class TabletopError(_CopyableError):
    """The base of every error that the library raises."""


class IllegalActionError(TabletopError, ValueError):
    """The rules forbid an action.

    Attributes:
        code: A stable name for the broken rule, such as `"too-few-to-lock"`.
        message: A sentence for the player. `str(error)` gives the same.
        details: The facts in that sentence as JSON data, such as `{"cell": "R12", "needed": 5,
            "have": 2}`, so that a client can word it in any language.
    """

    @_or_copy
    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = dict(details or {})

    def __str__(self) -> str:
        return self.message


class _CodedError(TabletopError):
    """An error with a `code`, a `message` and `details`. Each subclass has a default code."""

    code = ""

    @_or_copy
    def __init__(
        self, *args: object, code: str | None = None, details: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(*args)
        self.code = code or self.code
        self.message = str(self)
        """The sentence, as `str(error)` gives it."""
        self.details = dict(details or {})
        """The facts in the message, as JSON data. Empty if none were given."""


class NotationError(_CodedError, ValueError):
    """A text is not an action of the game. Like a refusal, it has a `code` and `details`."""

    code = "unreadable"


class InvalidStateError(TabletopError, ValueError):
    """A state is malformed, contradicts itself, or belongs to another game."""


class RecordError(TabletopError, ValueError):
    """A record cannot be read, written or replayed."""


class OptionError(TabletopError, ValueError):
    """An option, argument or layout is unknown, of the wrong type or out of range.

    Attributes:
        options_for_records: Set by a game that refuses options which it once took. A stored record
            that has those options is loaded again with these added, so that it still opens.
    """

    @_or_copy
    def __init__(self, *args: object, options_for_records: Mapping[str, Any] | None = None) -> None:
        super().__init__(*args)
        self.options_for_records = dict(options_for_records or {})


class UnknownGameError(TabletopError):
    """No game has that name. The message suggests the nearest."""


class PluginError(TabletopError):
    """A plugin failed to load, is not a game or shares its name; or a rule or judge misbehaved."""


class UnsupportedError(_CodedError):
    """A tool cannot handle this game. The message says why. It has a `code` and `details` too."""

    code = "unsupported"


class BotError(TabletopError):
    """A bot raised an exception or chose an illegal action.

    Attributes:
        bot: The bot's name.
        moves: The game so far, as the `(actor, text)` pairs that a `Record` takes.
    """

    @_or_copy
    def __init__(self, message: str, bot: str = "", moves: Iterable[tuple[Any, str]] = ()) -> None:
        super().__init__(message)
        self.bot = bot
        self.moves = tuple(moves)
