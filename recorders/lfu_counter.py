"""OBJECT FREQ after a known number of hits, with no decay."""

import argparse
from statistics import mean, stdev

from .common import Binary, Client, Lines, add_list, encode, key, positive, row

FACTORS = (0, 1, 10, 100)
# Hits, command and keys. A TOUCH that names one key many times is as many hits, at a fraction of the cost of GET.
# Both run at 1,000 hits, to show that they agree.
CELLS = (
    (100, "GET", 2000),
    (1000, "GET", 2000),
    (1000, "TOUCH", 2000),
    (100_000, "TOUCH", 200),
    (1_000_000, "TOUCH", 50),
)
HITS_PER_TOUCH = 1000
GET_LOOP = "for i = 1, tonumber(ARGV[1]) do redis.call('GET', KEYS[1]) end"


def add_options(parser: argparse.ArgumentParser) -> None:
    add_list(parser, "--factors", FACTORS, "values of lfu-log-factor", type=int, metavar="N")
    hits = sorted({hits for hits, _, _ in CELLS})
    add_list(parser, "--hits", hits, "hits on each key", type=int, choices=hits, metavar="N")
    parser.add_argument("--thin", type=positive, default=1, metavar="N", help="divide the number of keys by this")


def counter_after(client: Client, name: bytes, hits: int, command: str) -> int:
    """The SET that creates the key is not one of the hits."""
    client.call("SET", name, "value")
    if command == "GET":
        client.call("EVAL", GET_LOOP, 1, name, hits)
    else:
        touch = encode("TOUCH", *[name] * HITS_PER_TOUCH)
        client.pipeline([touch] * (hits // HITS_PER_TOUCH))
    return int(client.call("OBJECT", "FREQ", name))


def record(binary: Binary, options: argparse.Namespace) -> Lines:
    cells = [(hits, command, keys) for hits, command, keys in CELLS if hits in options.hits]
    with binary.client({"maxmemory-policy": "allkeys-lfu", "lfu-decay-time": 0}) as client:
        yield row("factor", "hits", "command", "keys", "mean", "sd")
        for factor in options.factors:
            client.call("CONFIG", "SET", "lfu-log-factor", factor)
            for hits, command, all_keys in cells:
                client.call("FLUSHALL")
                keys = max(2, all_keys // options.thin)  # A standard deviation needs two.
                counters = [counter_after(client, key(index), hits, command) for index in range(keys)]
                yield row(factor, hits, command, keys, round(mean(counters), 3), round(stdev(counters), 3))
