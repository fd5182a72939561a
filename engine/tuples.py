from typing import TypeVar

ItemT = TypeVar("ItemT")


def with_item(items: tuple[ItemT, ...], index: int, item: ItemT) -> tuple[ItemT, ...]:
    """A copy with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)
