"""Adding methods in Python to the classes of the core."""

from typing import TypeVar, cast

_Class = TypeVar("_Class", bound=type)
_OF_THE_STATEMENT = {"__module__", "__doc__", "__dict__", "__weakref__", "__firstlineno__", "__static_attributes__"}


def extend(additions: _Class) -> _Class:
    """Moves the body of a class into its first base, and gives that base in its place.

    Objects then have exactly the core's type, for which the interpreter calls methods fastest, and the core can make
    them itself. To a type checker it is ordinary inheritance. ``super()`` does not work in such a body.
    """
    base = additions.__bases__[0]
    for name, value in vars(additions).items():
        if name not in _OF_THE_STATEMENT:
            setattr(base, name, value)
    return cast(_Class, base)
