"""What the tests of the installed package share. tests/packages/run.sh runs them."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import rigsim

SOURCE = Path(__file__).resolve().parents[2]
RIGS = SOURCE / "examples/rigs"
GRAVITY = 9.81


def sample(name):
    return rigsim.Rig(rigsim.load(RIGS / name))


HAULER, RUNABOUT, CRATE = map(sample, ("hauler.truck", "runabout.truck", "crate.load"))


def pendulum(spring=1e4, mass=100.0, strength=1e6):
    """A mass on an undamped spring of 1 m, under a fixed node at y = 3."""
    description = rigsim.Description()
    vehicle, nodes, beam = description.rows("vehicle"), description.new_rows("nodes", 2), description.new_rows("beams")
    vehicle["node_drag"] = 0
    nodes["position"], nodes["mass"] = [(0, 3, 0), (0, 2, 0)], mass
    nodes["flags"][0] |= rigsim.constants.NODE_FIXED
    beam["a"], beam["b"] = description.add_rows("nodes", nodes)
    beam["spring"], beam["damping"], beam["strength"] = spring, 0, strength
    description.add_rows("beams", beam)
    description.set_rows("vehicle", vehicle)
    return description


def start(actor):
    actor["engine"] = actor["throttle"] = 1
    return actor


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.world = rigsim.World()

    def python(self, *words, quiet=True, **options):
        done = subprocess.run([sys.executable, "-B", *map(str, words)], capture_output=True, text=True, timeout=300,
                              **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        if quiet:
            self.assertEqual(done.stderr, "")
        return done.stdout
