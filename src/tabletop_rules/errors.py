"""The errors that the library raises."""

import functools
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar, cast

_Init = TypeVar("_Init", bound=Callable[..., None])


def _with_copy_constructor(init: _Init) -> _Init:
    """Decorate an error's `__init__` so that `ErrorClass(error)` copies an error of that class.

    Gymnasium needs this: it re-raises an error from a worker process as `type(error)(error)`.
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
    @_with_copy_constructor
    def __init__(self, *args: object, **kwargs: object) -> None:
        super().__init__(*args, **kwargs)


class TabletopError(_CopyableError):
    """The base class of every error that the library raises."""


class IllegalActionError(TabletopError, ValueError):
    """The rules forbid an action.

    Attributes:
        code: A stable name for the broken rule, such as `"too-few-to-lock"`.
        message: A sentence for the player. It equals `str(error)`.
    """

    @_with_copy_constructor
    def __init__(self, code: str, message: str, details: Mapping[str, Any] | None = None) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details = dict(details or {})
        """The values in the message as JSON data, so that a client can write it in any language.

        For example, `{"cell": "R12", "needed": 5, "have": 2}`.
        """

    def __str__(self) -> str:
        return self.message


class _CodedError(TabletopError):
    """An error with a `code`, a `message` and `details`. Each subclass has a default code."""

    code = ""

    @_with_copy_constructor
    def __init__(
        self, *args: object, code: str | None = None, details: Mapping[str, Any] | None = None
    ) -> None:
        super().__init__(*args)
        self.code = code or self.code
        self.message = str(self)
        """The error message. It equals `str(error)`."""
        self.details = dict(details or {})
        """The values in the message, as JSON data. Empty if none were given."""


class NotationError(_CodedError, ValueError):
    """A string cannot be parsed as an action of the game.

    Like `IllegalActionError`, it has the attributes `code`, `message` and `details`.
    """

    code = "unreadable"


class InvalidStateError(TabletopError, ValueError):
    """A state is malformed, contradicts itself, or belongs to another game."""


class RecordError(TabletopError, ValueError):
    """A record cannot be read, written or replayed."""


class OptionError(TabletopError, ValueError):
    """An option, argument or layout is unknown, of the wrong type or out of range.

    Attributes:
        options_for_records: Lets old records open after a game stops accepting their options. If
            loading a record's game raises this error, the game is loaded again with these options
            merged over the record's.
    """

    @_with_copy_constructor
    def __init__(self, *args: object, options_for_records: Mapping[str, Any] | None = None) -> None:
        super().__init__(*args)
        self.options_for_records = dict(options_for_records or {})


class UnknownGameError(TabletopError):
    """No game has the requested name. The message suggests a similar name, or lists the games."""


class PluginError(TabletopError):
    """A plugin, or a variant's rule or judge, is faulty.

    For example, a plugin fails to import, does not create a game, or uses another plugin's name.
    """


class UnsupportedError(_CodedError):
    """A feature, such as a solver or an adapter, does not support this game.

    The message says why. Like `IllegalActionError`, it has `code` and `details` attributes.
    """

    code = "unsupported"


class BotError(TabletopError):
    """A bot raised an exception or chose an illegal action.

    Attributes:
        bot: The bot's name.
        moves: The game so far, as the `(actor, text)` pairs that a `Record` takes.
    """

    @_with_copy_constructor
    def __init__(self, message: str, bot: str = "", moves: Iterable[tuple[Any, str]] = ()) -> None:
        super().__init__(message)
        self.bot = bot
        self.moves = tuple(moves)
