"""Patterns in a string of types (the annotation paper, section 2.1)."""

from collections.abc import Sequence
from itertools import pairwise

SUPPORT = 0.4
"""The share of a string that a repeat must cover. The paper uses 30% to 50%."""
MAX_PATTERN = 12
"""Longer patterns are not sought, which keeps the search linear."""

Types = tuple[int, ...]


def maximal_repeat(
    types: Sequence[int], support: float = SUPPORT, longest: int = MAX_PATTERN
) -> tuple[Types, list[int]]:
    """The maximal repeating substring (Definition 2) and where it occurs, or nothing.

    Occurrences must not overlap, or four cards become two pairs. Ties go to the leftmost.

    >>> maximal_repeat([1, 2, 3, 2, 3, 4, 1, 2, 3, 5], longest=2)
    ((2, 3), [1, 3, 7])
    """
    size = len(types)
    best: tuple[int, int, int] = (0, 0, 0)
    found: tuple[Types, list[int]] = ((), [])
    # Only a substring that repeats can be extended to a longer one that does.
    groups = [list(range(size))]
    for length in range(1, min(longest, size // 2) + 1):
        extended: list[list[int]] = []
        for starts in groups:
            by_next: dict[int, list[int]] = {}
            for start in starts:
                if start + length <= size:
                    by_next.setdefault(types[start + length - 1], []).append(start)
            extended += [group for group in by_next.values() if len(group) > 1]
        groups = extended
        for starts in groups:
            if length * len(starts) < best[0]:
                continue
            apart = [starts[0]]
            for start in starts:
                if start >= apart[-1] + length:
                    apart.append(start)
            merit = (length * len(apart), len(apart), -apart[0])
            if len(apart) > 1 and merit > best and merit[0] >= support * size:
                best, found = merit, (tuple(types[apart[0] : apart[0] + length]), apart)
        if not groups or best[0] == size:
            break
    return found


def alike(first: Types, second: Types) -> bool:
    """Whether two records differ only by optional or extra fields: at most half of the longer."""
    return first == second or 2 * edit_distance(first, second) <= max(len(first), len(second))


def edit_distance(first: Types, second: Types) -> int:
    row = list(range(len(second) + 1))
    for done, one in enumerate(first, 1):
        previous, row = row, [done]
        for other, (diagonal, above) in zip(second, pairwise(previous), strict=True):
            row.append(diagonal if one == other else 1 + min(diagonal, above, row[-1]))
    return row[-1]
