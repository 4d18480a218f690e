"""The benchmark's figures, worked out from what was seen of the Pico and when it was pressed."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from band_it.rigs.bench.sitting import Press
from band_it.rigs.emulator.timeline import Span, Timeline


def percentile(values: Sequence[float], share: float) -> float:
    """The least value that this share of them do not exceed."""
    return sorted(values)[math.ceil(share * len(values)) - 1]


def single_frames(timeline: Timeline, since_ms: float = 0) -> Iterator[Span]:
    """Frames with no rest between them are cut apart where pixels go to the same place again.

    A key lights up before its move is saved. Putting it back is part of that same frame.
    """
    saves = [write.start_ms for write in timeline.flash]
    transfers = [transfer for transfer in timeline.transfers if transfer.pixel_bytes]
    for spell in timeline.frames(since_ms):
        first, last = (
            bisect_left(transfers, ms, key=lambda transfer: transfer.start_ms) for ms in spell[:2]
        )
        start_ms = sent_ms = spell.start_ms
        places: set[int] = set()
        for transfer in transfers[first:last]:
            if bisect_left(saves, sent_ms) < bisect_left(saves, transfer.start_ms):
                places = set()
            if transfer.place in places:
                yield Span(start_ms, sent_ms)
                start_ms, places = sent_ms, set()
            places.add(transfer.place)
            sent_ms = transfer.end_ms
        yield Span(start_ms, spell.end_ms)


def spinning_frames_ms(timeline: Timeline, presses: Sequence[Press]) -> list[float]:
    """Every frame of three reels spinning, the first with its press and its saving."""
    frames = list(single_frames(timeline))
    return [
        frame.end_ms - frame.start_ms
        for press in presses
        for frame in frames
        if press.three_reels_ms
        and frame.end_ms > press.at_ms
        and frame.start_ms < press.at_ms + press.three_reels_ms
    ]


def responses_ms(
    timeline: Timeline, presses: Sequence[Press], game: str | None = None
) -> list[float]:
    chosen = [press for press in presses if game in (None, press.game)]
    changes = [(timeline.first_change_after(press.at_ms), press.at_ms) for press in chosen]
    return [math.inf if changed is None else changed - at_ms for changed, at_ms in changes]


def pages_complete_ms(timeline: Timeline, presses: Sequence[Press]) -> list[float]:
    """From each press that leads to a menu or page, to the last pixel before the next press."""
    ends = [span.end_ms for span in timeline.changes]
    untils = [press.at_ms for press in presses[1:]] + [timeline.now_ms]
    lasts = (ends[bisect_left(ends, until_ms) - 1] for until_ms in untils)
    return [
        last_ms - press.at_ms
        for press, last_ms in zip(presses, lasts, strict=True)
        if press.shows_page and last_ms > press.at_ms
    ]


def collections_in_motion(timeline: Timeline, presses: Sequence[Press]) -> int:
    """Those between a motion's first changed pixel and the reels' last movement."""
    frames, count = list(single_frames(timeline)), 0
    for press, following in zip(presses, [*presses[1:], None], strict=True):
        if press.motion_ms:
            until_ms = following.at_ms if following else timeline.now_ms
            last = max(frame.start_ms for frame in frames if frame.start_ms < until_ms)
            first = timeline.first_change_after(press.at_ms) or last
            last = min(last, first + press.motion_ms)
            count += sum(first < end and start < last for start, end, _ in timeline.collections)
    return count
