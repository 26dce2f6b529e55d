"""The page that `run --html` writes."""
import base64
import os
import re
import shutil
import struct
import unittest

from support import HAULER, Case, main, strict_json

HOSTILE = "</script><!--<script><img src=x onerror=alert(1)> {{scene}} &amp;"
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")


class Replay(Case):
    def record(self, *words):
        self.page = self.folder / "replay.html"
        rows = self.trace(*words, "--html", self.page)
        self.text = self.page.read_text(encoding="utf-8")
        frames, scene = (re.search(f'(?s)<script id="{name}"[^>]*>(.*?)</script>', self.text)[1]
                         for name in ("frames", "scene"))
        return rows, [base64.b64decode(line, validate=True) for line in frames.split()], strict_json(scene)

    def test_frames_agree_with_the_trace(self):
        rows, frames, scene = self.record(HAULER, "--seconds", 1, "--at", "0:engine=1,throttle=1", "--node", 0)
        self.assertEqual((len(frames) - 1) * scene["frameSeconds"], 1)
        *centre, speed, rpm, gear, unit, x, y, z = struct.unpack_from("<3d4f3h", frames[-1])
        node = [middle + unit * offset for middle, offset in zip(centre, (x, y, z))]
        for name, value in zip("x y z speed gear node_x node_y node_z".split(), [*centre, speed, gear, *node]):
            self.assertAlmostEqual(value, rows[-1][name], delta=0.001, msg=name)
        self.assertAlmostEqual(rpm, rows[-1]["rpm"], delta=0.1)

    def test_a_post_shows_the_weight_that_it_carries(self):
        _, frames, scene = self.record(self.pyramid(), "--seconds", 0.5, "--height", 0)
        levels = struct.unpack_from("6b", frames[-1], 40 + 4 * 6)
        self.assertAlmostEqual((levels[2] / 127) ** 2 * scene["rigs"][0]["fullStress"], 50 * 9.807, delta=100)
        self.assertGreater(levels[2], 0, "compression is positive")

    def test_names_stay_text_and_nothing_is_fetched(self):
        _, _, scene = self.record(self.pyramid(HOSTILE.encode()), "--seconds", 0)
        self.assertEqual(scene["rigs"][0]["name"], HOSTILE)
        self.assertNotRegex(self.text, r'<img|<!--|innerHTML|https?:|src="|href="(?!data:)')

    def test_a_long_run_of_a_crowd_stays_small(self):
        _, frames, scene = self.record(self.pyramid(), "--seconds", 12, "--copies", 400)
        self.assertLess(self.page.stat().st_size, 8e6)
        self.assertGreater(len(frames), 150)
        self.assertGreater(scene["frameSeconds"], 0.02)
        self.assertLess(len(scene["actors"]), scene["actorsInWorld"])

    @unittest.skipUnless(BROWSER, "no Chromium")
    def test_a_browser_plays_it(self):
        self.record(self.pyramid(HOSTILE.encode()), "--seconds", 1)
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        page = self.call(BROWSER, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
                         "--disable-background-networking", "--disable-component-update", *as_root,
                         f"--user-data-dir={self.folder}/profile", "--dump-dom", f"{self.page.as_uri()}#t=0.5").stdout
        self.assertIn(b'<output id="clock">0.50 s', page, "the clock is the last thing that is drawn")
        self.assertIn(b'<h1 id="name">&lt;/script&gt;', page)


if __name__ == "__main__":
    main()
