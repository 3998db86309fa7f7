"""How fast keys with one deadline are freed, and how long a client waits meanwhile.

A polled server gets one INFO every 100 ms. A busy one also gets PINGs back to back.
"""

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache
from itertools import product
from statistics import median, median_low

from .common import (
    Binary,
    Client,
    ExpirySetting,
    Lines,
    RecorderError,
    add_expiry_settings,
    add_list,
    add_repeats,
    encode,
    key,
    positive,
    row,
    sleep_until,
)

VALUE = b"x" * 20
POLL_S = 0.1
GIVE_UP_S = 120
BATCH = 2000
# Stands for the deadline, with as many digits, so that the commands can be encoded before it is chosen.
PLACEHOLDER = b"D" * 13


@dataclass(frozen=True)
class Poll:
    seconds: float
    keys_left: int
    cycle_ms: int


@dataclass(frozen=True)
class Drain:
    keys: int
    polls: list[Poll]
    worst_wait_ms: float

    def seconds(self) -> float:
        return self.polls[-1].seconds

    def duty_percent(self) -> float | None:
        """The expire cycle's share of the time while 95% to 5% of the keys are left, if two polls fall there."""
        middle = [poll for poll in self.polls if 0.05 < poll.keys_left / self.keys < 0.95]
        if len(middle) < 2:
            return None
        cycle_s = (middle[-1].cycle_ms - middle[0].cycle_ms) / 1000
        return 100 * cycle_s / (middle[-1].seconds - middle[0].seconds)

    def stall(self) -> tuple[int, int]:
        """For how many polls the count stood still at the longest, and at how many keys."""
        keys_left, polls = Counter(poll.keys_left for poll in self.polls).most_common(1)[0]
        return (polls, keys_left) if polls > 1 else (0, 0)


def add_options(parser: argparse.ArgumentParser) -> None:
    add_list(parser, "--keys", (1_000_000, 200_000), "keys that expire", type=positive, metavar="N")
    add_expiry_settings(parser)
    add_repeats(parser, 3)


@cache
def set_batches(keys: int) -> list[tuple[bytes, int]]:
    """Encoded SETs, each batch with its number of commands."""
    batches = (range(start, min(start + BATCH, keys)) for start in range(0, keys, BATCH))
    return [
        (b"".join(encode("SET", key(index), VALUE, "PXAT", PLACEHOLDER) for index in batch), len(batch))
        for batch in batches
    ]


def load(client: Client, keys: int) -> float:
    """Load the keys and return their deadline. If loading overruns it, start again with a later one."""
    batches = set_batches(keys)
    expected_s = 0.8 + keys * 2e-6
    for allowance in (1, 2, 4):
        deadline_ms = int((time.time() + allowance * expected_s) * 1000)
        for commands, count in batches:
            client.send(commands.replace(PLACEHOLDER, b"%d" % deadline_ms))
            client.read_ok(count)
        deadline = deadline_ms / 1000
        sleep_until(deadline - 0.4)
        if time.time() < deadline - 0.05:
            return deadline
        client.call("FLUSHALL", "SYNC")
    raise RecorderError("the machine is too busy to load the keys before their deadline")


def worst_ping_ms(client: Client, until: float) -> float:
    worst = 0.0
    while time.time() < until:
        sent = time.perf_counter()
        client.call("PING")
        worst = max(worst, time.perf_counter() - sent)
    return worst * 1000


def drain(binary: Binary, keys: int, setting: ExpirySetting, busy: bool) -> Drain:
    polls: list[Poll] = []
    worst_wait_ms = 0.0
    with binary.client(setting.config()) as client:
        deadline = load(client, keys)
        client.call("CONFIG", "RESETSTAT")
        sleep_until(deadline)
        while not polls or polls[-1].keys_left > 0:
            due = deadline + POLL_S * (len(polls) + 1)
            if due > deadline + GIVE_UP_S:
                raise RecorderError(f"{polls[-1].keys_left} keys were still there after {GIVE_UP_S} s")
            if busy:
                worst_wait_ms = max(worst_wait_ms, worst_ping_ms(client, until=due))
            sleep_until(due)
            stats = client.info("stats")
            keys_left = keys - int(stats["expired_keys"])
            polls.append(Poll(time.time() - deadline, keys_left, int(stats["expire_cycle_cpu_milliseconds"])))
    return Drain(keys, polls, worst_wait_ms)


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    binary.require(6, 2)
    yield row("keys", "hz", "effort", "polled s", "busy s", "worst wait ms", "duty %", "stall polls", "stall keys")
    for keys, setting in product(options.keys, options.settings):
        polled = [drain(binary, keys, setting, busy=False) for _ in range(options.repeats)]
        busy = [drain(binary, keys, setting, busy=True) for _ in range(options.repeats)]
        duties = [duty for run in polled if (duty := run.duty_percent()) is not None]
        yield row(
            keys,
            setting.hz,
            setting.effort,
            f"{median(run.seconds() for run in polled):.1f}",
            f"{median(run.seconds() for run in busy):.1f}",
            f"{median(run.worst_wait_ms for run in busy):.1f}",
            f"{median(duties):.1f}" if duties else None,
            *median_low(run.stall() for run in polled),
        )
