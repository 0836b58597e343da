"""A set of seqs for a read model, at one bit for each event, so that it is quick to load."""

from collections.abc import Iterator

from attrs import Factory, define

_BLOCK = 8192


@define
class Seqs:
    blocks: dict[str, bytes] = Factory(dict)
    """The bits of each block of the log that has any, by the block's number."""

    def __contains__(self, seq: object) -> bool:
        return isinstance(seq, int) and bool(self._bits(seq // _BLOCK) >> seq % _BLOCK & 1)

    def __iter__(self) -> Iterator[int]:
        for block in sorted(map(int, self.blocks)):
            bits = self._bits(block)
            while bits:
                lowest = bits & -bits
                yield block * _BLOCK + lowest.bit_length() - 1
                bits ^= lowest

    def add(self, seq: int) -> None:
        block, place = divmod(seq, _BLOCK)
        self._put(block, self._bits(block) | 1 << place)

    def discard(self, seq: int) -> None:
        block, place = divmod(seq, _BLOCK)
        self._put(block, self._bits(block) & ~(1 << place))

    def _bits(self, block: int) -> int:
        return int.from_bytes(self.blocks.get(str(block), b""))

    def _put(self, block: int, bits: int) -> None:
        if bits:
            self.blocks[str(block)] = bits.to_bytes((bits.bit_length() + 7) // 8)
        else:
            self.blocks.pop(str(block), None)
