"""The comparison must fail on real breaks, and pass additions. Each case builds empty calls from edited headers."""
import re
import shutil
import sys
from pathlib import Path

from stored import HEADERS, describe, find_breaks

sys.path.append(str(Path(__file__).resolve().parents[1] / "front"))
from support import Case, main  # noqa: E402

END_OF_INFO = "} rigsim_rig_info;"
GROWTH = ("rig.h", END_OF_INFO, "uint64_t later;\n" + END_OF_INFO)
SWAP = ("rig.h", "node_count, beam_count", "beam_count, node_count")
RETYPING = ("rig.h", "double mass; ", "uint64_t mass; ")


class Comparison(Case):
    def breaks(self, *edits, flags=("-g", "-Wl,-soname,libsim.so.1")):
        headers = shutil.copytree(HEADERS, self.folder / "rigsim", dirs_exist_ok=True)
        for name, old, new in edits:
            text = (headers / name).read_text()
            self.assertIn(old, text)
            (headers / name).write_text(text.replace(old, new, 1))
        text = "".join(path.read_text() for path in sorted(headers.iterdir()))
        calls = "".join(f"{call} {{}}\n" for call in re.findall(r"(?m)^RIGSIM_API ([^;]*);", text))
        source = self.write("calls.c", '#include "rigsim/rigsim.h"\n' + calls)
        self.call("cc", "-w", "-shared", "-fPIC", *flags, source, "-o", self.folder / "libsim.so")
        return find_breaks(describe(self.folder / "libsim.so", headers))

    def test_the_headers_as_they_are_pass(self):
        self.assertEqual(self.breaks(), "")

    def test_a_new_call_and_a_field_at_the_end_pass(self):
        self.assertEqual(self.breaks(GROWTH, ("rig.h", "#endif", "RIGSIM_API void rigsim_later(void);\n#endif")), "")

    def test_a_removed_call_fails(self):
        self.assertIn("rigsim_rig_retain", self.breaks(("rig.h", "RIGSIM_API void rigsim_rig_retain", "void gone")))

    def test_changed_arguments_fail(self):
        for new in "float seconds", "double seconds, uint32_t more":
            self.assertIn("rigsim_world_advance", self.breaks(("world.h", "double seconds", new)))

    def test_a_field_in_the_middle_fails(self):
        self.assertIn("rigsim_rig_info", self.breaks(("rig.h", "double mass; ", "double more, mass; ")))

    def test_swapped_and_retyped_fields_fail_even_beside_growth(self):
        for edits in [SWAP], [RETYPING], [SWAP, GROWTH], [RETYPING, GROWTH]:
            self.assertIn("rigsim_rig_info", self.breaks(*edits))

    def test_another_soname_fails(self):
        self.assertIn("SONAME", self.breaks(flags=["-g", "-Wl,-soname,libsim.so.2"]))

    def test_a_library_without_debug_information_fails(self):
        self.assertIn("debug information", self.breaks(flags=["-Wl,-soname,libsim.so.1"]))


if __name__ == "__main__":
    main()
