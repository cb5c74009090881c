"""One integer for a position: its fingerprint, its niche, its stage and its cost.

Each pile has such an integer and a position's is their sum. So the order of like piles drops
out, and a move's result is known from four look-ups, without making the move.
"""

from __future__ import annotations

from hashlib import blake2b
from typing import Final
from zlib import crc32

COST_BITS: Final = 28
STAGE_BITS: Final = 20
NICHE_SHIFT: Final = COST_BITS + STAGE_BITS
PRINT_SHIFT: Final = NICHE_SHIFT + 32
NICHE: Final = (1 << 32) - 1
COST: Final = (1 << COST_BITS) - 1
STAGE: Final = (1 << STAGE_BITS) - 1


def pack(kind: int, content: bytes, stage: int = 0, cost: int = 0, niche: bytes = b"") -> int:
    """The integer for one part of a position."""
    digest = blake2b(content, digest_size=12, person=kind.to_bytes(2)).digest()
    place = crc32(niche, kind) >> 10 if niche else 0
    return int.from_bytes(digest) << PRINT_SHIFT | place << NICHE_SHIFT | stage << COST_BITS | cost
