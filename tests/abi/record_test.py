"""The frozen record is whole, and the command and the headers keep to it. frozen_test.c checks the rest."""
import re
import shutil
import sys
import unittest
from pathlib import Path

from record import HERE, RECORD, SOURCE, present_lines, read_api

sys.path.append(str(Path(__file__).resolve().parents[1] / "front"))
from support import BUILD, Case, main  # noqa: E402


class Record(Case):
    def test_it_has_all_that_is_offered_and_nothing_named_in_it_is_gone(self):
        recorded, present = set(RECORD.read_text().splitlines()), set(present_lines(BUILD))
        self.assertEqual(present - recorded, set(), "freeze these with tests/abi/record.py")
        self.assertEqual({line for line in recorded if line.startswith("TEXT(")} - present, set(), "these are gone")

    @unittest.skipUnless(shutil.which("clang"), "no Clang")
    def test_the_layouts_hold_on_other_platforms(self):
        for target in "wasm32", "i386-linux-gnu", "thumbv7em-none-eabi", "x86_64-windows-msvc", "aarch64-linux-gnu":
            self.call("clang", f"--target={target}", "-ffreestanding", "-fsyntax-only", "-Wpadded", "-Werror",
                      "-I", SOURCE / "include", HERE / "layouts.c")

    def test_every_call_has_a_comment(self):
        # One comment may serve the calls that follow it without a gap. base.h explains all _init calls.
        bare = [name for text in read_api().texts.values() for paragraph in text.split("\n\n")
                if paragraph.startswith("RIGSIM_API")
                for name in re.findall(r"(rigsim_\w+)\(", paragraph) if not name.endswith("_init")]
        self.assertEqual(bare, [])


if __name__ == "__main__":
    main()
