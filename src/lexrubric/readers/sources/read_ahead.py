"""Decompressing a large corpus on another core, while its records are parsed."""

import io
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from typing import Any

_BLOCK_BYTES = 1 << 18  # at most; a decompressor usually gives a quarter of that at a time
_BLOCKS_AHEAD = 32


class ReadAhead(io.RawIOBase):
    """The bytes of a stream. If that breaks off, all before the break come first, and then every read fails."""

    def __init__(self, stream: Any) -> None:
        self._stream, self._thread, self._block = stream, ThreadPoolExecutor(1), io.BytesIO()
        self._coming = deque(self._thread.submit(stream.read1, _BLOCK_BYTES) for _ in range(_BLOCKS_AHEAD))

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._block.readinto(buffer):
            return count
        self._block = io.BytesIO(self._coming[0].result())
        self._coming.popleft()
        self._coming.append(self._thread.submit(self._stream.read1, _BLOCK_BYTES))
        return self._block.readinto(buffer)

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        super().close()
