"""Packed rigs, and runs that are saved and resumed."""
from support import HAULER, RUNABOUT, Case, main

SCRIPT = "--at", "0:engine=1,throttle=1", "--at", "1.5:steer=0.5"


class Saving(Case):
    def test_a_packed_rig_runs_as_its_file_does(self):
        packed = self.folder / "car.rig"
        self.rigsim("pack", RUNABOUT, "-o", packed)
        hashes = [self.json("run", path, "--seconds", 2, *SCRIPT)["hash"] for path in (RUNABOUT, packed)]
        self.assertEqual(*hashes)
        self.rigsim("pack", RUNABOUT, status=2)
        self.rigsim("pack", packed, "-o", packed, status=2)

    def test_a_resumed_run_ends_as_an_unbroken_one(self):
        saved = self.folder / "state"
        whole = self.json("run", RUNABOUT, "--seconds", 2, *SCRIPT)["hash"]
        for first in 1, 1.0035:
            self.rigsim("run", RUNABOUT, "--seconds", first, *SCRIPT, "--save", saved)
            rest = self.json("run", RUNABOUT, "--seconds", 2 - first, *SCRIPT, "--resume", saved, "--save", saved)
            self.assertEqual(rest["hash"], whole)
        self.assertEqual(self.trace(RUNABOUT, "--seconds", 0, "--resume", saved)[0]["t"], 2)

    def test_a_save_needs_no_files_and_keeps_its_water_and_wind(self):
        saved, cast = self.folder / "state", (RUNABOUT, "--copies", 2, HAULER, "--place", "0,0,50")
        weather = "--water", 0.2, "--wind", "0,0,10"
        whole = self.json("run", *SCRIPT, *cast, *weather, "--seconds", 0.4)["hash"]
        self.rigsim("run", *SCRIPT, *cast, *weather, "--seconds", 0.2, "--save", saved)
        self.assertEqual(self.json("run", *SCRIPT, "--seconds", 0.2, "--resume", saved)["hash"], whole)
        self.assertNotEqual(self.json("run", *SCRIPT, "--seconds", 0.2, "--resume", saved, "--water", 1)["hash"], whole)

    def test_a_save_resumes_on_a_file_that_has_gained_a_beam(self):
        saved = self.folder / "state"
        last = self.trace(RUNABOUT, "--seconds", 0.5, *SCRIPT, "--save", saved)[-1]
        edited = self.write("edited.truck", RUNABOUT.read_text().replace("\nbeams\n", "\nbeams\n0, 9\n", 1))
        self.assertIn(b"gained 1 beam,", self.rigsim("run", edited, "--seconds", 0, "--resume", saved).stderr)
        first = self.trace(edited, "--seconds", 0, "--resume", saved)[0]
        for column in "t", "x", "speed", "rpm":
            self.assertAlmostEqual(first[column], last[column], delta=0.02)

    def test_a_wrong_snapshot_is_refused(self):
        saved = self.folder / "state"
        self.rigsim("run", RUNABOUT, "--seconds", 0.1, "--save", saved)
        cut = self.write("cut", saved.read_bytes()[:-9])
        for words in (HAULER, saved), (RUNABOUT, cut), (RUNABOUT, self.folder / "missing"):
            self.rigsim("run", words[0], "--resume", words[1], status=1)
        self.rigsim("run", RUNABOUT, "--copies", 2, "--resume", saved, status=1)


if __name__ == "__main__":
    main()
