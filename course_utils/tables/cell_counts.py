"""The number of cells on every line of a text, counted with array operations."""

import os
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..arrays import Indices

type Mask = NDArray[np.bool]

BLOCK_BYTES = 1 << 20  # the masks of one block fit in the processor's cache
NEWLINE, SPACE, QUOTE = b'\n "'


def find_line_bounds(text: bytes | memoryview) -> Indices:
    """Return the offset of the start of each line of `text`, and of the end of the last."""
    data, starts = np.frombuffer(text, np.uint8), range(0, len(text), BLOCK_BYTES)
    ends = (np.flatnonzero(data[i : i + BLOCK_BYTES] == NEWLINE) + (i + 1) for i in starts)
    return np.concatenate([[0], *ends])


def count_cells(text: bytes, bounds: Indices, sep: str) -> Indices:
    """Return each line's cell count: 0 if it is blank, and -1 if a quote is open or misplaced."""
    cuts = np.unique(bounds.searchsorted([*range(0, len(text), BLOCK_BYTES), len(text)]))
    blocks = (bounds[first : last + 1] for first, last in pairwise(cuts))
    with ThreadPoolExecutor(os.process_cpu_count()) as pool:
        # Each thread reserves several megabytes, which only a large text repays.
        map_blocks = pool.map if len(cuts) > 10 else map
        return np.concatenate(
            list(map_blocks(lambda block: _count_block(text, block, sep), blocks))
        )


def _count_block(text: bytes, bounds: Indices, sep: str) -> Indices:
    """Return `count_cells` for the consecutive lines of `text` within `bounds`."""
    data, bounds = np.frombuffer(text, np.uint8)[bounds[0] : bounds[-1]], bounds - bounds[0]
    is_delimiter, is_quote = (data == ord(sep)) | (data == NEWLINE), data == QUOTE
    is_malformed = np.zeros(len(bounds) - 1, bool)
    if is_quote.any():
        is_malformed = _count_by_line(is_quote, bounds) % 2 == 1
        is_quote[bounds[1:] - 1] = is_malformed  # so that the next line starts outside quotes
        is_quoted = _compute_running_parity(is_quote)
        is_delimiter &= ~is_quoted
        is_edge = is_delimiter | is_quote
        # An opening quote follows an edge, and a closing quote precedes one.
        is_misplaced = is_quote & ~(
            is_quoted & np.roll(is_edge, 1) | ~is_quoted & np.roll(is_edge, -1)
        )
        is_malformed |= _count_by_line(is_misplaced, bounds) > 0
    has_content = _count_by_line((data > SPACE) & ~(is_delimiter | is_quote), bounds) > 0
    if sep == " ":  # a run of spaces is one delimiter
        is_delimiter &= ~np.roll(is_delimiter, 1)
    return np.where(is_malformed, -1, _count_by_line(is_delimiter, bounds) * has_content)


def _count_by_line(mask: Mask, bounds: Indices) -> Indices:
    """Return `np.add.reduceat(mask, bounds[:-1])`, computed 64 elements at a time."""
    chunks = np.resize(np.packbits(mask, bitorder="little"), len(mask) // 64 * 8 + 8).view("<u8")
    indices, shifts = bounds >> 6, (bounds & 63).astype(np.uint8)
    totals = np.bitwise_count(chunks).cumsum(dtype=np.intp)
    return np.diff(totals[indices] - np.bitwise_count(chunks[indices] >> shifts))


def _compute_running_parity(mask: Mask) -> Mask:
    """Return `np.logical_xor.accumulate(mask)`, computed 8 elements at a time."""
    packed = np.packbits(mask)
    for shift in (1, 2, 4):
        packed ^= packed >> shift
    packed[1:] ^= 255 * np.bitwise_xor.accumulate(packed[:-1] & 1)
    return np.unpackbits(packed, count=len(mask)).view(bool)
