"""`@memoized`, with which rules make their views cheaper."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple, cast

from .rules import Scene

S = TypeVar("S")
Args = TypeVarTuple("Args")


def memoized(work: Callable[[Scene, *Args], S], /) -> Callable[[Scene, *Args], S]:
    """Views keep the result until something that it read changes, so never alter it.

    The arguments must be hashable. What used the result stands as long as a new one is equal to
    it, down to the order of its maps. A result that is a `dict` or a `Form` is not compared.
    """

    @wraps(work)
    def through_scene(scene: Scene, /, *args: Any) -> S:
        return scene.memo(work, *args)

    return cast(Callable[[Scene, *Args], S], through_scene)
