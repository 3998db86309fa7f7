"""Measure a real Redis or Valkey server. The figures are printed and written to a file."""

import argparse
import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import Protocol

from . import (
    fragmentation,
    hit_ratio,
    lfu_counter,
    lru_picture,
    mass_expiry,
    memory,
    replies,
    slow_reader,
    staleness,
    string_layout,
)
from .common import Binary, Lines, RecorderError


class Recorder(Protocol):
    """What a recorder's module provides. The first line of its docstring is its entry in `--help`."""

    def add_options(self, parser: argparse.ArgumentParser) -> None: ...

    def record(self, binary: Binary, options: argparse.Namespace) -> Lines: ...


RECORDERS: dict[str, Recorder] = {
    "lfu-counter": lfu_counter,
    "mass-expiry": mass_expiry,
    "staleness": staleness,
    "hit-ratio": hit_ratio,
    "lru-picture": lru_picture,
    "memory": memory,
    "string-layout": string_layout,
    "slow-reader": slow_reader,
    "fragmentation": fragmentation,
    "replies": replies,
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python3 -m recorders",
        usage="%(prog)s NAME PATH_TO_SERVER [options]",
        description=__doc__,
        epilog="NAME --help lists the options of one recorder.",
    )
    names = parser.add_subparsers(title="recorders", prog=parser.prog, dest="name", metavar="NAME", required=True)
    for name, recorder in RECORDERS.items():
        description = recorder.__doc__ or ""
        command = names.add_parser(name, help=description.partition("\n")[0], description=description)
        command.add_argument("server", metavar="PATH_TO_SERVER", help="redis-server or valkey-server")
        command.add_argument(
            "--out",
            type=Path,
            default="test-results/recordings",
            metavar="FOLDER",
            help="where to write the result (default: %(default)s)",
        )
        command.set_defaults(suffix="csv")
        recorder.add_options(command)
    return parser.parse_args()


def run(options: argparse.Namespace) -> Path:
    """Print the figures as they come. Only a finished run is written, so a failure keeps the previous result."""
    binary = Binary.find(options.server)
    path = Path(options.out, f"{options.name}-{binary.label}.{options.suffix}")
    path.parent.mkdir(parents=True, exist_ok=True)
    result = bytearray()
    with closing(RECORDERS[options.name].record(binary, options)) as lines:
        for line in lines:
            result += line
            sys.stdout.buffer.write(line)
            sys.stdout.buffer.flush()
    path.write_bytes(result)
    return path


def main() -> None:
    options = parse_arguments()
    # By default these signals end Python without unwinding, which would leave the servers running.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        path = run(options)
    except (RecorderError, OSError) as error:
        sys.exit(f"recorders: {error}")
    except KeyboardInterrupt:
        sys.exit("recorders: interrupted")
    print(f"Wrote {path}", file=sys.stderr)


if __name__ == "__main__":
    main()
