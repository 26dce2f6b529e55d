"""The example and the manual's code, as a user would run them."""
import re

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

    def test_the_code_in_the_manual_runs(self):
        blocks = re.findall(r"(?s)```python\n(.*?)```", (SOURCE / "docs/bindings.md").read_text())
        self.assertGreater(len(blocks), 1)
        self.assertIn("m/s", self.python("-W", "error", "-c", "\n".join(blocks), cwd=SOURCE))
