"""A dict that cannot be changed. Unlike a `MappingProxyType`, it pickles and `json` takes it."""

from typing import Any, NoReturn


class FrozenDict[Key, Value](dict[Key, Value]):
    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("This mapping cannot be changed: make a copy with dict(...), and change that.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)
