"""The command's answers to wrong usage, bad files and hostile names."""
import os
import re

from support import HAULER, PYRAMID, Case, main

HOSTILE = b'A "b" \\ </script><img src=x onerror=alert(1)> \x1b[2J \xc2\x9b \xe2\x80\xae caf\xc3\xa9'
DIAGNOSTIC = r"(?m)^{}:{}:\d+: {}: .+ \[[a-z0-9-]+\]$"


class Usage(Case):
    def test_help_names_every_verb_and_the_options_of_run(self):
        overview = self.rigsim("--help").stdout
        for verb in "check", "info", "run", "keys":
            self.assertIn(f"  {verb} ".encode(), overview)
            self.assertIn(f"Usage: rigsim {verb}".encode(), self.rigsim(verb, "--help").stdout)
        text = self.rigsim("run", "-h").stdout.decode()
        self.assertEqual(self.rigsim("help", "run").stdout.decode(), text)
        for name in "seconds at height water ground csv node copies threads no-sleep json html".split():
            self.assertRegex(text, f"\n  --{name} ")

    def test_wrong_usage_exits_with_2_and_says_why(self):
        for options in ("--fast", "--seconds", "--seconds -1", "--seconds nan", "--seconds 1s", "--copies 0",
                        "--copies 1.5", "--threads 0", "--node 99999", "--place 1,2", "--place 1,2,3,4",
                        "--backend abacus", "--json=1", "--at 1", "--at 1:", "--at x:brake=1", "--at -1:brake=1",
                        "--at 1:brake", "--at 1:brake=", "--at 1:brake=inf", "--at 1:brake=1,", "--at 1:warp=1",
                        "--at 1:speed=1", "--at 1:brake.3=1", "--at 1:command.x=1", "--signal warp",
                        "--save -", "--csv - --html -", "--surface cheese",
                        "--terrain a.terrn2 --ground 1"):
            with self.subTest(options):
                done = self.rigsim("run", HAULER, *options.split(), status=2)
                self.assertEqual(done.stdout, b"")
                self.assertTrue(done.stderr.startswith(b"rigsim: "))
        for words in [], ["fly"], ["run"], ["check"], ["info", HAULER, HAULER], ["info", HAULER, "--seconds", 1]:
            self.assertTrue(self.rigsim(*words, status=2).stderr)

    def test_missing_empty_and_binary_files_are_errors_that_name_them(self):
        binary = self.write("binary.truck", bytes(range(256)) * 8)
        for path in self.folder / "missing.truck", self.write("empty.truck", b""), binary:
            for verb in "check", "info", "run", "keys":
                self.assertRegex(self.rigsim(verb, path, status=1).stderr.decode(),
                                 DIAGNOSTIC.format(re.escape(str(path)), r"\d+", "error"))

    def test_a_bad_line_is_a_located_warning(self):
        path = self.pyramid(more=b"shocks\n0, 1\n")
        self.assertRegex(self.rigsim("check", path).stderr.decode(),
                         DIAGNOSTIC.format(re.escape(str(path)), 16, "warning"))
        self.rigsim("check", path, "--strict", status=1)

    def test_check_goes_on_after_a_bad_file(self):
        lines = self.rigsim("check", self.folder / "missing.truck", self.pyramid(), status=1).stdout.splitlines()
        self.assertEqual([line.rpartition(b": ")[2] for line in lines], [b"cannot be used", b"ok"])

    def test_a_blow_up_is_predicted_and_then_reported_at_its_line(self):
        path = self.pyramid(more=b"set_beam_defaults 1e11, 0, 1e30, 1e30\n1, 3\n")
        place = re.escape(str(path))
        self.assertRegex(self.rigsim("check", path).stderr.decode(), DIAGNOSTIC.format(place, 16, "warning"))
        self.assertRegex(self.rigsim("run", path, status=1).stderr.decode(),
                         place + r":16:1: error: the rig blew up .*node [13] .*beam 6 .*\[blow-up\]")
        rows = self.trace(path, HAULER, "--place", "50,0,0", "--seconds", 0.5, status=1)
        self.assertEqual(len(rows), 6, "the other actor goes on")
        self.assertTrue(all(abs(value) < 1e9 for row in rows for value in row.values()))

    def test_names_stay_text_in_json(self):
        self.assertEqual(self.json("info", self.pyramid(HOSTILE))["name"], HOSTILE.decode())

    def test_names_cannot_steer_a_terminal(self):
        name = os.fsdecode(b"\x1b]0;\xff.load")
        path = self.write(name, HOSTILE + PYRAMID + b"\x1b[31m 1 2 3\n")
        for words in ["info", path], ["check", path], ["run", path, "--seconds", 0]:
            done = self.rigsim(*words)
            text = (done.stdout + done.stderr).decode("utf-8")
            self.assertIn("\\x1b", text)
            self.assertNotRegex(text, "[\x1b\x9b\u202e]")

    def test_an_input_is_never_written_over(self):
        path = self.pyramid()
        before = path.read_bytes()
        self.rigsim("run", path, "--csv", self.folder / ".." / self.folder.name / path.name, status=2)
        self.assertEqual(path.read_bytes(), before)

    def test_a_failed_load_leaves_an_earlier_result(self):
        result = self.write("result.csv", b"precious")
        self.rigsim("run", self.folder / "missing.truck", "--csv", result, status=1)
        self.assertEqual(result.read_bytes(), b"precious")

    def test_an_output_that_cannot_be_written_is_an_error(self):
        done = self.rigsim("run", self.pyramid(), "--html", self.folder / "no/such.html", status=1)
        self.assertIn(b"no/such.html", done.stderr)


if __name__ == "__main__":
    main()
