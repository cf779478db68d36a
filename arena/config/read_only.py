"""Lists and dicts that refuse to be changed. A copy of one is an ordinary list or dict."""

from typing import Any, NoReturn


def refuse_change(*_: Any, **__: Any) -> NoReturn:
    raise TypeError("A checked config can't be changed. Change a copy, or fill in defaults in a validator.")


class ReadOnlyList(list[Any]):
    append = extend = insert = remove = pop = clear = sort = reverse = refuse_change
    __setitem__ = __delitem__ = __iadd__ = __imul__ = refuse_change

    def __reduce__(self) -> Any:
        return list, (list(self),)


class ReadOnlyDict(dict[Any, Any]):
    update = setdefault = pop = popitem = clear = __setitem__ = __delitem__ = __ior__ = refuse_change

    def __reduce__(self) -> Any:
        return dict, (dict(self),)
