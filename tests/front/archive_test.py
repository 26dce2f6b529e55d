"""Mods read straight from their .zip files."""
import os
import struct
import unittest
import warnings
import zipfile

from support import BUILD, HAULER, PYRAMID, RUNABOUT, SOURCE, Case, main, needs_libzip

RIGS = SOURCE / "examples/rigs"
MIB = 1 << 20
LOAD = b"Pyramid" + PYRAMID
# Where a field lies in an entry's local header, and in its record in the directory.
FLAGS, METHOD, CHECKSUM, SIZE = (6, 8, "<H"), (8, 10, "<H"), (14, 16, "<I"), (22, 24, "<I")


def tree(folder, inside):
    return {inside + path.name: path.read_bytes() for path in folder.iterdir()}


class Zips(Case):
    def zip(self, entries, name="mod.zip"):
        with zipfile.ZipFile(self.folder / name, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for inner, data in entries.items():
                archive.writestr(inner, data, None if data else zipfile.ZIP_STORED)
        return self.folder / name

    def forged(self, data, field, value):
        """An archive of one entry, whose two headers agree on a false value."""
        raw = bytearray(self.zip({"a.load": data}).read_bytes())
        struct.pack_into(field[2], raw, field[0], value)
        struct.pack_into(field[2], raw, raw.rindex(b"PK\1\2") + field[1], value)
        return self.write("mod.zip", bytes(raw))

    def hash(self, *words):
        return self.json("run", *words, "--seconds", 0.5, "--at", "0:engine=1,throttle=1")["hash"]

    def assert_refused(self, path, code, inner=""):
        for verb in "check", "run":
            lines = self.rigsim(verb, path, status=1).stderr.decode().splitlines()
            self.assertEqual(len(lines), 1, lines)
            self.assertTrue(lines[0].startswith(f"{path}{inner}:0:0: error: "), lines)
            self.assertTrue(lines[0].endswith(f"[{code}]"), lines)


@needs_libzip
class Mods(Zips):
    def test_a_lone_vehicle_is_found_among_litter(self):
        mod = self.zip({"My Mod\\trucks\\": b"", "My Mod\\trucks\\Hauler.TRUCK": HAULER.read_bytes(), "readme.txt": b"",
                        "__MACOSX/My Mod/trucks/._Hauler.TRUCK": b"\0", "__MACOSX/b.truck": b"\0", "._c.truck": b"\0",
                        "../outside.truck": b"\0", "materials.cs": b""}, "MOD.ZIP")
        for path in mod, f"{mod}/My Mod/trucks/Hauler.TRUCK", f"{mod}\\My Mod\\trucks\\Hauler.TRUCK":
            self.assertEqual(self.hash(path), self.hash(HAULER))
        self.assertEqual(self.json("keys", mod), self.json("keys", HAULER))
        self.rigsim("pack", mod, "-o", self.folder / "packed.rig")
        self.assertEqual(self.hash(self.folder / "packed.rig"), self.hash(HAULER))

    def test_several_are_all_checked_and_otherwise_listed(self):
        mod = self.zip({"b/car.car": RUNABOUT.read_bytes(), "a.load": LOAD + b"shocks\n0, 1\n", "c.boat": b"",
                        **{name: (RIGS / name).read_bytes() for name in ("runabout.mesh", "samples.material")}})
        paths = [f"{mod}/{name}" for name in ("a.load", "b/car.car", "c.boat")]
        done = self.rigsim("check", mod, status=1)
        self.assertEqual(done.stdout.decode().splitlines(),
                         [f"{paths[0]}: loads, with 1 warning", f"{paths[1]}: ok", f"{paths[2]}: cannot be used"])
        self.assertIn(f"{paths[0]}:16:".encode(), done.stderr)
        for verb in "info", "run", "keys":
            first, *rest = self.rigsim(verb, mod, status=1).stderr.decode().splitlines()
            self.assertRegex(first, r"holds 3 vehicles.*\[several-in-archive\]")
            self.assertEqual([line.strip() for line in rest], paths)
        self.assertEqual(self.hash(paths[1]), self.hash(RUNABOUT))
        self.assertIn(b"[file-not-found]", self.rigsim("run", f"{mod}/d.truck", status=1).stderr)

    def test_an_airfoil_is_found_beside_its_aircraft_in_any_case(self):
        plane = (RIGS / "aeroplane.airplane").read_text()
        used = next(word for word in plane.replace(",", " ").split() if word.endswith(".afl"))
        plane = plane.replace(used, "Own.afl")
        rows = "".join(f"{angle} {angle / 100} 0.5 0\n" for angle in range(-180, 181, 10))
        foil = f"alpha cl cd cm\n{rows}"
        self.write("Own.afl", foil)
        mod = self.zip({"x/p.airplane": plane, "x/OWN.AFL": foil})
        self.assertNotIn(b"Own.afl", self.rigsim("check", mod).stderr)
        self.assertEqual(self.hash(mod, "--speed", 20), self.hash(self.write("p.airplane", plane), "--speed", 20))
        self.assertNotEqual(self.hash(mod, "--speed", 20), self.hash(RIGS / "aeroplane.airplane", "--speed", 20))

    def test_a_jbeam_folder_is_found_wherever_it_lies(self):
        for inside in "vehicles/sprig/", "my mod/Vehicles/sprig/", "sprig/", "":
            with self.subTest(inside):
                files = tree(RIGS / "sprig", inside)
                files[inside + "more/wheels.jbeam"] = files.pop(inside + "wheels.jbeam")
                mod = self.zip(files)
                self.assertEqual(self.json("info", mod), self.json("info", RIGS / "sprig"))
                self.assertEqual(self.hash(f"{mod}/{inside}trail.pc"), self.hash(RIGS / "sprig/trail.pc"))

    def test_common_parts_come_from_the_mod_a_folder_or_another_archive(self):
        whole = self.json("info", RIGS / "sprig")
        files = tree(RIGS / "sprig", "vehicles/sprig/")
        wheels = files.pop("vehicles/sprig/wheels.jbeam")
        common = {"vehicles/common/tyres/wheels.jbeam": wheels}
        bare, game = self.zip(files, "bare.zip"), self.zip(common, "common.zip")
        (self.folder / "common").mkdir()
        self.write("common/wheels.jbeam", wheels)
        (self.folder / "car").mkdir()
        for name, data in files.items():
            self.write("car/" + name.rpartition("/")[2], data)
        self.assertEqual(self.json("info", bare)["wheels"], 0)
        for words in ([self.zip(files | common)], [bare, "--common", game], [bare, "--common", self.folder / "common"],
                      [self.folder / "car", "--common", game]):
            self.assertEqual(self.json("info", *words), whole)

    def test_a_terrain_is_driven_on_and_is_no_vehicle(self):
        mod = self.zip({"m/SLOPE.raw": struct.pack("<4H", 0, 65535, 0, 65535), "m/slope-page-0-0.otc": "slope.raw\n",
                        "m/slope.otc": "WorldSizeX=100\nWorldSizeZ=100\nWorldSizeY=20\nPageSize=2\n"
                                       "Heightmap.0.0.raw.size=2\n",
                        "m/slope.terrn2": "[General]\nGeometryConfig=slope.otc\nStartPosition=50 0 30\n"
                                          "TractionMap=use.cfg\n",
                        "m/use.cfg": "[general]\nfrictionconfig=soap.cfg\n",
                        "m/soap.cfg": "[soap]\nsliding friction coefficient = 0.1\n"})
        rows = self.trace(self.pyramid(), "--terrain", mod, "--surface", "soap", "--seconds", 0, "--node", 1)
        self.assertAlmostEqual(rows[0]["node_y"], 51 * 0.2, delta=0.005)
        self.assertEqual(self.json("info", mod)["kind"], "terrain")
        self.assertRegex(self.rigsim("run", mod, status=1).stderr, rb"--terrain.*\[nothing-in-archive\]")

    def test_a_mod_without_a_vehicle_is_named_as_what_it_is(self):
        for inner, advice in (("mods/a.zip", b"pack of .zip files"), ("tall.addonpart", b"add-on parts"),
                              ("vehicles/common/rims.jbeam", b"--common")):
            mod = self.zip({inner: b"{}"})
            self.assert_refused(mod, "nothing-in-archive")
            self.assertIn(advice, self.rigsim("check", mod, status=1).stderr)

    def test_a_scenery_is_described_and_laid(self):
        mod = self.zip(tree(RIGS / "airfield", "field/"))
        for path in mod, f"{mod}/field", f"{mod}/field/objects.txt":
            self.assertEqual(self.json("info", path), self.json("info", RIGS / "airfield"))
        self.assertEqual(self.hash(HAULER, "--scenery", mod), self.hash(HAULER, "--scenery", RIGS / "airfield"))

    def test_the_later_of_two_entries_of_one_name_counts(self):
        mod = self.zip({"a.load": b"Old" + PYRAMID})
        with warnings.catch_warnings(), zipfile.ZipFile(mod, "a") as archive:
            warnings.simplefilter("ignore")
            archive.writestr("a.load", b"New" + PYRAMID)
        self.assertEqual(self.json("info", mod)["name"], "New")

    def unflagged(self, entries):
        """An archive whose names are these bytes, without the flag for UTF-8."""
        stand_ins = {str(n).ljust(len(name), "Q"): name for n, name in enumerate(entries)}
        raw = self.zip({stand_in: entries[name] for stand_in, name in stand_ins.items()}).read_bytes()
        for stand_in, name in stand_ins.items():
            raw = raw.replace(stand_in.encode(), name)
        return self.write("mod.zip", raw)

    def test_names_in_a_code_page_are_read_in_the_one_that_is_given(self):
        mod = self.unflagged({"車表.load".encode("cp932"): LOAD})
        self.assertIn(b"[zip-names]", self.rigsim("check", mod, status=1).stderr)
        done = self.rigsim("check", mod, "--zip-names", "CP932")
        self.assertEqual((done.stdout.decode(), done.stderr), (f"{mod}/車表.load: ok\n", b""))
        self.rigsim("check", mod, "--zip-names", "none", status=2)
        mod = self.unflagged({b"map.terrn2": "[General]\nGeometryConfig=Карта.otc",
                              "Карта.otc".encode("cp866"): "Flat=1"})
        self.assertRegex(self.rigsim("run", HAULER, "--terrain", mod, status=1).stderr, rb"warning.*\[zip-names\]")
        self.hash(HAULER, "--terrain", mod, "--zip-names", "CP866")

    @unittest.skipUnless(os.name == "posix", "needs links")
    def test_a_link_beside_an_archive_is_not_skipped_in_silence(self):
        (self.folder / "common").mkdir()
        (self.folder / "common/more.jbeam").symlink_to(self.write("more.jbeam", "{}"))
        done = self.rigsim("info", self.zip(tree(RIGS / "sprig", "")), "--common", self.folder / "common")
        self.assertRegex(done.stderr, rb"more\.jbeam:0:0: warning: .*\[link-skipped\]")

    def test_a_decomposed_name_is_found(self):
        self.hash(HAULER, "--terrain", self.zip({"map.terrn2": "[General]\nGeometryConfig=H\xf6he.otc",
                                                 "Ho\u0308he.otc": "Flat=1"}))

    def test_an_archive_may_follow_other_bytes(self):
        mod = self.write("mod.zip", b"MZ PK\3\4" + bytes(4000) + self.zip({"a.load": LOAD}).read_bytes())
        self.assertEqual(self.json("info", mod)["nodes"], 4)

    def test_the_archive_is_never_written_over(self):
        mod = self.zip({"a.load": LOAD})
        before = mod.read_bytes()
        self.rigsim("run", f"{mod}/a.load", "--csv", mod, status=2)
        self.rigsim("pack", f"{mod}/a.load", "-o", mod, status=2)
        self.assertEqual(mod.read_bytes(), before)


@needs_libzip
class BadArchives(Zips):
    def test_damage_is_named(self):
        whole = self.zip({"a.load": LOAD}).read_bytes()
        for data in b"", b"<html>Not found</html>", whole[:len(whole) // 2]:
            self.assert_refused(self.write("mod.zip", data), "damaged-archive")
        self.assert_refused(self.forged(LOAD, CHECKSUM, 1), "damaged-archive", "/a.load")
        self.assert_refused(self.zip({}), "nothing-in-archive")

    def test_a_damaged_part_fails_the_whole_vehicle(self):
        raw = bytearray(self.zip(tree(RIGS / "sprig", "")).read_bytes())
        raw[raw.index(b"wheels.jbeam") + 200] ^= 0xff
        self.assert_refused(self.write("mod.zip", bytes(raw)), "damaged-archive", "/wheels.jbeam")

    def test_encryption_and_unknown_methods_are_named(self):
        self.assert_refused(self.forged(LOAD, FLAGS, 1), "encrypted-archive", "/a.load")
        self.assert_refused(self.forged(LOAD, METHOD, 9), "unsupported-archive", "/a.load")

    def test_a_large_file_is_refused_even_if_its_header_lies(self):
        large = LOAD.ljust(64 * MIB + 1)
        self.assert_refused(self.zip({"a.load": large}), "file-too-large", "/a.load")
        self.assert_refused(self.forged(large, SIZE, len(LOAD)), "damaged-archive", "/a.load")
        self.assert_refused(self.forged(LOAD, SIZE, MIB), "damaged-archive", "/a.load")
        self.assertEqual(self.json("info", self.zip({"a.load": LOAD, "unread.dds": large}))["nodes"], 4)

    def test_the_files_of_one_load_have_a_limit_together(self):
        # None is text, so the time goes on unpacking and not on parsing.
        mod = self.zip({f"{n}.jbeam": bytes(52 * MIB) for n in range(5)})
        self.assertRegex(self.rigsim("info", mod, status=1).stderr,
                         rb"^.*/4\.jbeam:0:0: .*256 MiB \[archive-too-large\]")

    def test_there_is_a_limit_to_the_entries(self):
        mod = self.zip({str(n): b"" for n in range(100001)})
        self.assertRegex(self.rigsim("run", mod, status=1).stderr,
                         rb"mod\.zip:0:0: .*100000 entries \[too-many-files\]")

    def test_names_cannot_steer_a_terminal(self):
        mod = self.zip({"\x9b2J\r.load": LOAD, "\u202ekcurt.load": b"", "\x1b[2J.load": b""})
        for verb in "check", "run":
            done = self.rigsim(verb, mod, status=1)
            text = (done.stdout + done.stderr).decode()
            self.assertIn("\\xc2\\x9b2J\\x0d.load", text)
            self.assertNotRegex(text, "[\x1b\x9b\r\u202e]")


class WithoutLibzip(Zips):
    def test_a_build_without_libzip_says_so(self):
        command = BUILD / "tests/front/rigsim-without-libzip"
        self.assertRegex(self.call(command, "run", self.zip({"a.load": LOAD}), status=1).stderr,
                         rb"mod\.zip:0:0: error: .*without libzip.*\[unsupported-archive\]")
        (self.folder / "unpacked.zip").mkdir()
        self.call(command, "check", self.write("unpacked.zip/a.load", LOAD))


if __name__ == "__main__":
    main()
