"""The compiled classes, under a name that has a stub of its own."""

from .._core import _batch

Games, Loader, shapes = _batch.Games, _batch.Loader, _batch.shapes
