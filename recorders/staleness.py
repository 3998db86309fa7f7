"""Keys that have expired but are still in memory, among 200,000 that nobody reads.

On one server the deadlines are spread over 40 s. On another, every twentieth key expires at once and the rest an hour
later.
"""

import argparse
import time
from bisect import bisect_left
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import islice
from statistics import mean, median

from .common import (
    Binary,
    Client,
    ExpirySetting,
    Lines,
    RecorderError,
    add_expiry_settings,
    add_repeats,
    encode,
    key,
    row,
    sleep_until,
    uniforms,
)

KEYS = 200_000
VALUE = b"x" * 20
LOAD_S_PER_SERVER = 2
REHASH_S = 4
WATCHED_SECONDS = range(1, 36)
MEAN_SECONDS = range(5, 36)
FIRST_PEAK_SECONDS = range(11, 19)
MINORITY_SECOND = 30


@dataclass
class Watch:
    """One server, and what it held at each second."""

    client: Client
    # The deadline of each key, in ms from second 0.
    offsets: list[int]
    stale: dict[int, int] = field(default_factory=dict)
    resident: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self._sorted_offsets = sorted(self.offsets)

    def load(self, start: int) -> None:
        deadlines = (start * 1000 + offset for offset in self.offsets)
        self.client.load([encode("SET", key(index), VALUE, "PXAT", ms) for index, ms in enumerate(deadlines)])

    def poll(self, start: int, second: int) -> None:
        (seconds, microseconds), resident = self.client.pipeline([encode("TIME"), encode("DBSIZE")])
        now_ms = (int(seconds) - start) * 1000 + int(microseconds) // 1000
        live = KEYS - bisect_left(self._sorted_offsets, now_ms)
        self.resident[second] = resident
        self.stale[second] = resident - live

    def stale_percents(self, seconds: range) -> list[float]:
        return [100 * self.stale[second] / self.resident[second] for second in seconds]


@dataclass(frozen=True)
class Run:
    spread: Watch
    minority: Watch


def add_options(parser: argparse.ArgumentParser) -> None:
    add_expiry_settings(parser)
    add_repeats(parser, 3)


def watch_side_by_side(binary: Binary, settings: list[ExpirySetting]) -> dict[ExpirySetting, Run]:
    spread = [int(uniform * 40_000) for uniform in islice(uniforms(), KEYS)]
    minority = [0 if index % 20 == 0 else 3_600_000 for index in range(KEYS)]
    with ExitStack() as stack:
        runs = {
            setting: Run(
                Watch(stack.enter_context(binary.client(setting.config())), spread),
                Watch(stack.enter_context(binary.client(setting.config())), minority),
            )
            for setting in dict.fromkeys(settings)
        }
        watches = [watch for run in runs.values() for watch in (run.spread, run.minority)]
        start = int(time.time()) + LOAD_S_PER_SERVER * len(watches) + REHASH_S
        for watch in watches:
            watch.load(start)
        if time.time() > start:
            raise RecorderError("the machine is too busy to load the keys before their first deadline")
        for second in WATCHED_SECONDS:
            sleep_until(start + second)
            for watch in watches:
                watch.poll(start, second)
    return runs


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(6, 2)
    repeats = [watch_side_by_side(binary, options.settings) for _ in range(options.repeats)]
    yield row("hz", "effort", "mean share %", "first peak %", "left after 30 s", "fewest left", "most left")
    for setting in options.settings:
        runs = [repeat[setting] for repeat in repeats]
        share = median(mean(run.spread.stale_percents(MEAN_SECONDS)) for run in runs)
        peak = median(max(run.spread.stale_percents(FIRST_PEAK_SECONDS)) for run in runs)
        left = [run.minority.stale[MINORITY_SECOND] for run in runs]
        yield row(setting.hz, setting.effort, f"{share:.1f}", f"{peak:.1f}", round(median(left)), min(left), max(left))
