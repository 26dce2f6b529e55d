"""The example and the manual's code, as a user would run them."""
import re

from support import RIGS, SOURCE, Case


class Examples(Case):
    def test_the_best_damping_is_neither_the_softest_nor_the_hardest(self):
        picture = self.folder / "ride.png"
        lines = self.python(SOURCE / "examples/python/tune_suspension.py", RIGS / "runabout.truck", picture,
                            quiet=False).splitlines()
        harshness = [float(line.split()[3]) for line in lines]
        self.assertLess(min(harshness), 0.8 * min(harshness[0], harshness[-1]))
        self.assertIn("smoothest", lines[harshness.index(min(harshness))])
        self.assertEqual(picture.read_bytes()[:4], b"\x89PNG")

    def test_the_code_in_the_manual_runs(self):
        blocks = re.findall(r"(?s)```python\n(.*?)```", (SOURCE / "docs/bindings.md").read_text())
        self.assertGreater(len(blocks), 1)
        self.assertIn("m/s", self.python("-W", "error", "-c", "\n".join(blocks), cwd=SOURCE))
