"""Remembers recent slices of a buffer, because making one allocates and frames repeat them."""


class Slices:
    def __init__(self, memory: bytearray, most: int) -> None:
        self.whole = memoryview(memory)
        self._keys = [-1] * most
        self._views = [self.whole] * most
        self._oldest = 0

    def get(self, start: int, length: int) -> memoryview:
        key = start << 16 | length
        if key in self._keys:
            return self._views[self._keys.index(key)]
        place = self._oldest
        view = self._views[place] = self.whole[start : start + length]  # first, as it may fail
        self._keys[place] = key
        self._oldest = (place + 1) % len(self._keys)
        return view
