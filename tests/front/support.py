"""Runs the command for tests, and reports unittest's results as TAP."""
import csv
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("RIGSIM_BUILD", SOURCE / "build")).resolve()
SHARED = Path(os.environ.get("RIGSIM_SHARED", SOURCE.parent / "shared"))
HAULER = SOURCE / "examples/rigs/hauler.truck"
RUNABOUT = SOURCE / "examples/rigs/runabout.truck"

HAS_LIBZIP = os.environ.get("RIGSIM_LIBZIP", "true") == "true"
needs_libzip = unittest.skipUnless(HAS_LIBZIP, "no libzip")
needs_shared = unittest.skipUnless((SHARED / "reference/truck/summary.csv").exists(), "no reference data")

# A braced tetrahedron of 200 kg, with one node a metre above the rest. Its beams start on line 9.
PYRAMID = b"""
nodes
0, 0, 0, 0
1, 1, 0, 0
2, 0, 0, 1
3, 0, 1, 0
set_beam_defaults 1000000, 5000
beams
0, 1
0, 2
0, 3
1, 2
1, 3
2, 3
"""


def reject_constant(name):
    raise ValueError(f"{name} is not JSON")


def strict_json(data):
    return json.loads(data if isinstance(data, str) else data.decode("utf-8"), parse_constant=reject_constant)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, data):
        path = self.folder / name
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return path

    def pyramid(self, title=b"Pyramid", more=b""):
        return self.write("pyramid.load", title + PYRAMID + more)

    def call(self, *words, status=0, **options):
        done = subprocess.run(list(map(str, words)), capture_output=True, timeout=300, **options)
        self.assertEqual(done.returncode, status, done.stderr[-2000:])
        self.assertNotRegex(done.stderr, rb"Sanitizer|runtime error")
        return done

    def rigsim(self, *words, status=0):
        return self.call(BUILD / "rigsim", *words, status=status)

    def json(self, *words, status=0):
        return strict_json(self.rigsim(*words, "--json", status=status).stdout)

    def trace(self, *words, status=0):
        lines = self.rigsim("run", *words, "--csv", "-", status=status).stdout.decode().splitlines()
        return [{name: float(value) for name, value in row.items()} for row in csv.DictReader(lines)]


def main():
    groups = unittest.defaultTestLoader.loadTestsFromModule(sys.modules["__main__"])
    cases = [case for group in groups for case in group if "".join(sys.argv[1:]) in case.id()]
    failed = False
    for number, case in enumerate(cases, 1):
        result = unittest.TestResult()
        case.run(result)
        for test, text in result.errors + result.failures:
            print("".join(f"# {line}\n" for line in [str(test), *text.splitlines()]), end="")
        skip = f" # SKIP {result.skipped[0][1]}" if result.skipped else ""
        name = case.id().rpartition(".test_")[2]
        print(f"{'ok' if result.wasSuccessful() else 'not ok'} {number} - {name}{skip}", flush=True)
        failed |= not result.wasSuccessful()
    print(f"1..{len(cases)}")
    sys.exit(failed)
