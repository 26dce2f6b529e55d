"""The examples and the manual's code, as a user would run them."""
import csv
import re
import unittest
from importlib.util import find_spec

from support import RIGS, SOURCE, Case


class Examples(Case):
    def test_the_best_damping_is_neither_the_softest_nor_the_hardest(self):
        for rig in "runabout.truck", "sprig":
            picture = self.folder / f"{rig}.png"
            lines = self.python(SOURCE / "examples/python/tune_suspension.py", RIGS / rig, picture, quiet=False)
            harshness = [float(line.split()[3]) for line in lines.splitlines()]
            self.assertLess(min(harshness), 0.9 * min(harshness[0], harshness[-1]))
            self.assertIn(f"{min(harshness):.2f} m/s^2 (smoothest)", lines)
            self.assertEqual(picture.read_bytes()[:4], b"\x89PNG")

    @unittest.skipUnless(find_spec("distributed"), "Dask is not installed")
    def test_a_sweep_has_the_same_hashes_on_two_workers_as_in_one_process(self):
        alone, shared = (self.python(SOURCE / "examples/python/crash_sweep.py", RIGS / "runabout.truck", "--speeds", 20,
                                     56, "--angles", 0, 30, "--workers", workers, quiet=False) for workers in (0, 2))
        self.assertEqual(alone, shared)
        rows = list(csv.DictReader(alone.splitlines()))
        self.assertEqual(len({row["hash"] for row in rows}), 4)
        for figure in "damage", "peak_g":
            self.assertGreater(float(rows[2][figure]), float(rows[0][figure]))

    @unittest.skipUnless(find_spec("gymnasium") and find_spec("tqdm"), "Gymnasium or tqdm is not installed")
    def test_a_short_lesson_runs_to_its_plot(self):
        lines = self.python(SOURCE / "examples/python/learn_to_drive.py", self.folder / "lap.png", "--cars", 4,
                            "--generations", 1, quiet=False)
        self.assertRegex(lines, r"learnt: .*\nrandom: no lap")
        self.assertEqual((self.folder / "lap.png").read_bytes()[:4], b"\x89PNG")

    def run_manual(self, page):
        blocks = re.findall(r"(?s)```python\n(.*?)```", (SOURCE / f"docs/{page}.md").read_text())
        self.assertGreater(len(blocks), 1)
        self.assertIn("m/s", self.python("-W", "error", "-c", "\n".join(blocks), cwd=SOURCE))

    @unittest.skipUnless(find_spec("gymnasium"), "Gymnasium is not installed")
    def test_the_code_on_learning_runs(self):
        self.run_manual("learning")

    def test_the_code_in_the_manual_runs(self):
        self.run_manual("bindings")
