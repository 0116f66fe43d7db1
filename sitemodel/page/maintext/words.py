"""Words as small numbers, so that a table of learned weights can be applied without a loop."""

import numpy as np
from numpy.typing import NDArray

from sitemodel.page.maintext.lines import Floats, Ints

BITS = 18
SLOTS = 1 << BITS
_STEM = 6
"""Words that begin with the same six letters count as one."""
_MASKS = np.array([(1 << 8 * size) - 1 for size in range(_STEM + 1)], np.uint64)
_MIXER = np.uint64(0x9E3779B97F4A7C15)


def _letters() -> NDArray[np.uint8]:
    """One byte for each letter, the same for both cases, and 0 for anything else."""
    table = (np.arange(0x10000) % 127 + 128).astype(np.uint8)
    table[:0xC0] = table[0x2000:0x3040] = table[0xD800:] = 0
    table[ord("A") : ord("Z") + 1] = table[ord("a") : ord("z") + 1] = range(1, 27)
    table[0xC0:0xE0] = table[0xE0:0x100]
    table[ord("А") : ord("Я") + 1] = table[ord("а") : ord("я") + 1]
    for sign in "©@|":
        table[ord(sign)] = ord(sign)
    return table


_LETTERS = _letters()


def hash_words(codes: NDArray[np.uint32]) -> tuple[Ints, Ints]:
    """Where each word begins, and its slot. The text must not begin with a letter."""
    letters = np.zeros(len(codes) + 8, np.uint8)
    _LETTERS.take(codes, mode="clip", out=letters[: len(codes)])
    in_word = letters > 0
    edges = (in_word[1:] != in_word[:-1]).nonzero()[0] + 1
    starts, ends = edges[::2], edges[1::2]
    octets = np.ndarray(len(codes), "<u8", letters, strides=(1,))
    stems = octets[starts] & _MASKS.take(ends - starts, mode="clip")
    return starts, (stems * _MIXER >> np.uint64(64 - BITS)).view(np.int64)


def weigh(table: NDArray[np.floating], owners: Ints, slots: Ints, count: int) -> Floats:
    """The log-odds that each of `count` owners gets from its words."""
    sizes = np.bincount(owners, minlength=count)
    return np.bincount(owners, table.take(slots), count) / np.sqrt(sizes + 2)
