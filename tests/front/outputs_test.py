"""No output loses a file."""
import os
import shutil
import signal
import stat
import subprocess
import time
import unittest

from support import BUILD, HAULER, RUNABOUT, SOURCE, Case, main

OUTPUTS = "--csv", "--html", "--save"
needs_posix = unittest.skipUnless(os.name == "posix", "needs links, pipes and signals")


class Outputs(Case):
    def run_briefly(self, *words, status=0):
        return self.rigsim("run", *words, "--seconds", 0.1, status=status)

    def contents(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def assert_spared(self, path, *inputs):
        before = self.contents()
        for option in OUTPUTS:
            self.assertIn(b"will not write over", self.run_briefly(*inputs, option, path, status=2).stderr)
        self.assertEqual(self.contents(), before)

    def test_a_vehicle_is_never_replaced(self):
        load, packed = self.pyramid(), self.folder / "packed"
        for name, data in ("a.truck", HAULER.read_bytes()), ("a.csv", HAULER.read_bytes()), ("draft.TRUCK", b"Van"):
            self.assert_spared(self.write(name, data), load)
            self.rigsim("pack", load, "-o", self.folder / name, status=2)
        for vehicle in RUNABOUT, load:
            self.rigsim("pack", vehicle, "-o", packed)
        self.assertEqual(self.json("info", packed)["nodes"], 4)
        self.assert_spared(packed, load)

    def test_a_file_that_was_read_is_never_replaced(self):
        sprig = shutil.copytree(SOURCE / "examples/rigs/sprig", self.folder / "sprig")
        field = shutil.copytree(SOURCE / "examples/rigs/airfield", self.folder / "field")
        self.assert_spared(sprig / "info.json", sprig)
        self.assert_spared(sprig / "body.jbeam", sprig)
        for name in "old.terrn", "main.materials.json":
            self.assert_spared(self.write(name, "unread"), sprig)
        self.assert_spared(field / "rel_field.txt", self.pyramid(), "--scenery", field)
        saved = self.folder / "state"
        self.run_briefly(self.pyramid(), "--save", saved)
        self.run_briefly(self.pyramid(), "--resume", saved, "--csv", saved, status=2)

    def test_two_outputs_cannot_share_a_file(self):
        load, new = self.pyramid(), self.folder / "new"
        self.run_briefly(load, "--csv", f"{self.folder}/./new", "--save", new, status=2)
        self.run_briefly(load, "--csv", "-", "--html", "-", status=2)
        self.assertEqual(list(self.folder.iterdir()), [load])

    def test_a_run_that_cannot_start_changes_nothing(self):
        load, old = self.pyramid(), self.write("old.csv", "old")
        before = self.contents()
        for option in "--html", "--save":
            for path in self.folder / "missing/b", self.folder:
                self.run_briefly(load, "--csv", old, option, path, status=1)
        self.assertEqual(self.contents(), before)

    def test_a_blow_up_is_traced_but_not_saved_over_an_old_state(self):
        wild = self.pyramid(more=b"set_beam_defaults 1e14, 1e9, 1e20, 1e20\n0, 3\n")
        trace, saved = self.write("trace", "old"), self.write("state", "old")
        self.assertIn(b"[blow-up]", self.run_briefly(wild, "--csv", trace, "--save", saved, status=1).stderr)
        self.assertEqual((trace.read_text()[:4], saved.read_text()), ("t,x,", "old"))

    @needs_posix
    def test_a_failed_write_changes_no_output(self):
        os.link(self.write("twin", "old"), self.folder / "other twin")
        trace = self.write("trace", "old")
        for option in "--html", "--save":
            for path in self.write("large", "old"), self.folder / "twin":
                before = self.contents()
                self.call("sh", "-c", 'trap "" XFSZ; ulimit -f 1; exec "$@"', "sh", BUILD / "rigsim", "run", RUNABOUT,
                          "--seconds", 0.1, "--csv", trace, option, path, status=1)
                self.assertEqual(self.contents(), before)

    @needs_posix
    def test_an_interrupted_run_changes_nothing(self):
        words = [BUILD / "rigsim", "run", self.pyramid(), "--no-sleep", "--seconds", "1e6"]
        for option in OUTPUTS:
            words += [option, self.write(option[2:], "old")]
        before = self.contents()
        with subprocess.Popen(words) as run:
            while run.poll() is None and not any(path.stat().st_size for path in self.folder.glob(".*")):
                time.sleep(0.01)
            run.terminate()
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assertEqual(self.contents(), before)

    @needs_posix
    def test_links_are_written_through(self):
        load = self.pyramid()
        trace = self.run_briefly(load, "--csv", "-").stdout
        real, twin = self.write("real", "old"), self.write("twin", "old" * 999)
        real.chmod(0o640)
        os.link(twin, self.folder / "hard")
        (self.folder / "soft").symlink_to("real")
        (self.folder / "dangling").symlink_to("unborn")
        for link, behind in ("soft", real), ("hard", twin), ("dangling", self.folder / "unborn"):
            self.run_briefly(load, "--csv", self.folder / link, "--html", behind, status=2)
            self.run_briefly(load, "--csv", self.folder / link)
            self.assertEqual(behind.read_bytes(), trace)
            self.assertTrue(behind.samefile(self.folder / link))
        self.assertEqual(stat.S_IMODE(real.stat().st_mode), 0o640)
        (self.folder / "trap").symlink_to(self.write("part.jbeam", "{}"))
        self.assert_spared(self.folder / "trap", load)

    @needs_posix
    def test_a_pipe_is_written_through(self):
        load, pipe, plain = self.pyramid(), self.folder / "pipe", self.folder / "plain"
        os.mkfifo(pipe)
        self.rigsim("pack", load, "-o", plain)
        with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.rigsim("pack", load, "-o", pipe)
            self.assertEqual(reader.read(), plain.read_bytes())
        self.assertTrue(pipe.is_fifo())

    @needs_posix
    def test_a_device_is_written_through(self):
        ours, theirs = os.openpty()
        self.run_briefly(self.pyramid(), "--csv", os.ttyname(theirs))
        self.assertEqual(os.read(ours, 6), b"t,x,y,")
        os.close(ours)
        os.close(theirs)

    @needs_posix
    def test_the_file_behind_standard_output_is_added_to(self):
        log = self.write("log", "old\n")
        with log.open("ab") as out:
            subprocess.run([BUILD / "rigsim", "run", self.pyramid(), "--seconds", "0", "--csv", log], stdout=out)
        self.assertEqual(log.read_text()[:8], "old\nt,x,")


if __name__ == "__main__":
    main()
