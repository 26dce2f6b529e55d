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

    def test_a_wrong_snapshot_is_refused(self):
        saved = self.folder / "state"
        self.rigsim("run", RUNABOUT, "--seconds", 0.1, "--save", saved)
        cut = self.write("cut", saved.read_bytes()[:-9])
        for words in (HAULER, saved), (RUNABOUT, cut), (RUNABOUT, self.folder / "missing"):
            self.rigsim("run", words[0], "--resume", words[1], status=1)
        self.rigsim("run", RUNABOUT, "--copies", 2, "--resume", saved, status=1)


if __name__ == "__main__":
    main()
