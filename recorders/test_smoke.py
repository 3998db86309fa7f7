"""Quick runs through the command line, against the Redis 7.2 `redis-server` on PATH."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from .hit_ratio import WORKLOADS

ROOT = Path(__file__).parent.parent


class SmokeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.out = self.folder / "out"

    def run_recorder(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", "recorders", *arguments, "--out", self.out]
        environment = {**os.environ, "TMPDIR": str(self.folder)}
        result = subprocess.run(command, cwd=ROOT, env=environment, check=False, capture_output=True, text=True)
        self.assertEqual(list(self.folder.glob("keyfall-*")), [], "a server's folder was left behind")
        return result

    def figures(self, name: str, *options: str | Path) -> list[str]:
        result = self.run_recorder(name, "redis-server", *options)
        self.assertEqual(result.returncode, 0, result.stderr)
        [written] = self.out.glob(f"{name}-redis-*")
        self.assertEqual(written.read_text(), result.stdout)
        return result.stdout.splitlines()

    def assert_fails(self, message: str, *arguments: str | Path) -> None:
        result = self.run_recorder(*arguments)
        self.assertEqual((result.returncode, result.stderr), (1, f"recorders: {message}\n"))
        self.assertEqual(list(self.out.glob("*")), [])

    def test_at_factor_zero_every_hit_counts_up_to_the_ceiling(self) -> None:
        self.assertEqual(
            self.figures("lfu-counter", "--factors", "0", "--hits", "100", "1000", "--thin", "500"),
            [
                "factor,hits,command,keys,mean,sd",
                "0,100,GET,4,105,0.0",
                "0,1000,GET,4,255,0.0",
                "0,1000,TOUCH,4,255,0.0",
            ],
        )

    def test_memory_is_the_same_to_the_byte(self) -> None:
        self.assertEqual(
            self.figures("memory", "--key-bytes", "8", "--values", "1000"),
            [
                "policy,key bytes,value,ttl,keys,growth of used_memory,MEMORY USAGE,encoding",
                "noeviction,8,1000,0,10000,10931072,1080,raw",
                "noeviction,8,1000,1,10000,11302144,1080,raw",
            ],
        )

    def test_replies_are_as_redis_cli_prints_them(self) -> None:
        commands = self.folder / "commands.redis"
        commands.write_text('@version 7.2\n# A comment\nSET k "a b"\nMGET k none\nINCR k\n')
        self.assertEqual(
            self.figures("replies", commands),
            ["OK", '1) "a b"', "2) (nil)", "(error) ERR value is not an integer or out of range"],
        )

    def test_the_traces_are_those_of_the_fidelity_tests(self) -> None:
        sums = {name: sum(trace()) for name, trace in WORKLOADS.items()}
        self.assertEqual(sums, {"zipf": 1_757_515_052, "scan": 20_562_301_389, "shift": 100_401_909_104})

    def test_a_wrong_path_is_one_line(self) -> None:
        missing = self.folder / "missing"
        self.assert_fails(f"{missing} is not an executable file", "memory", missing)

    def test_a_server_that_does_not_start_is_one_line(self) -> None:
        broken = self.folder / "broken-server"
        broken.write_text('#!/bin/sh\n[ "$1" = --version ] && echo "Redis server v=7.2.11" || echo "Bad directive"\n')
        broken.chmod(0o755)
        self.assert_fails("the server did not start: Bad directive", "memory", broken)
