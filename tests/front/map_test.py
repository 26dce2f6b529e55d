"""Maps in the command: check, info, run and its replay, from folders and from archives."""
import json
import math
import re
import shutil
from pathlib import Path

from support import HAS_LIBZIP, RUNABOUT, SHARED, SOURCE, Case, main, needs_libzip, needs_shared

GROUND = SOURCE / "examples/rigs/proving-ground"


class Maps(Case):
    def zipped(self, folder):
        return shutil.make_archive(str(self.folder / folder.name), "zip", folder)

    def forms_of(self, folder):
        return [folder, Path(self.zipped(folder))] if HAS_LIBZIP else [folder]

    def flat(self, objects, general=""):
        self.write("flat.otc", "Flat=1")
        self.write("flat.tobj", objects)
        return self.write("flat.terrn2", f"[General]\nGeometryConfig=flat.otc\nStartPosition=0 0 0\n{general}\n"
                                         "[Objects]\nflat.tobj=")

    def test_check_and_info_read_a_file_a_folder_and_an_archive(self):
        for path in GROUND / "proving-ground.terrn2", *self.forms_of(GROUND):
            self.assertIn(b"proving-ground.terrn2: ok", self.rigsim("check", "--strict", path).stdout)
            info = self.json("info", path)
            self.assertEqual((info["kind"], info["roads"], info["start"]), ("terrain", 1, [180, 10.05, 356]))
            self.assertAlmostEqual(info["road_length"], 400 + 200 * math.pi, delta=0.5)
            self.assertEqual([rig["found"] for rig in info["rigs"]], [True])
        self.assertRegex(self.rigsim("info", GROUND).stdout, rb"300\.00,10\.00,300\.00 +Before the wall")

    def test_a_folder_stands_for_its_one_map_in_an_archive_too(self):
        shutil.copytree(GROUND, self.folder / "pack/one")
        shutil.copytree(GROUND, self.folder / "pack/two")
        shutil.copy(GROUND / "proving-ground.terrn2", self.folder / "pack/two/second.terrn2")
        for pack in self.forms_of(self.folder / "pack"):
            self.assertEqual(self.json("info", pack / "one")["roads"], 1)
            said = self.rigsim("run", RUNABOUT, "--terrain", pack / "two", status=1).stderr
            self.assertRegex(said, rb"two:0:0: error: .*\[several-maps\]\s+.*ground\.terrn2\s+.*second\.terrn2")

    def test_what_is_missing_is_named_and_names_stay_text(self):
        path = self.flat('0, 0, 9, 0, 0, 0, a\x1b"b\n' * 2 + "0, 0, 9, 0, 0, 0, truck lost.truck")
        done = self.rigsim("check", "--strict", path, status=1)
        self.assertRegex(done.stderr, rb'flat\.tobj:1:0: warning: .*a\\x1b"b\.odef.* 2 places \[missing-object\]')
        self.assertEqual(self.json("info", path)["missing"], [{"name": 'a\x1b"b', "count": 2, "stand_in": False}])
        self.assertRegex(self.rigsim("run", RUNABOUT, "--terrain", path, "--seconds", 0.01).stderr,
                         rb"flat\.tobj:3:0: .*lost\.truck.*\[missing-rig\]")

    def test_the_start_faces_as_in_the_game(self):
        for degrees, way in (0, (1, 0)), (90, (0, 1)), (180, (-1, 0)):
            rows = self.trace(RUNABOUT, "--terrain", self.flat("", f"StartRotation={degrees}"), "--speed", 10,
                              "--seconds", 0.1)
            for axis, share in zip("xz", way):
                self.assertAlmostEqual(rows[1][axis] - rows[0][axis], share, delta=0.05)

    def test_a_vehicle_starts_under_a_bridge_or_on_it(self):
        path = self.flat("-10, 6, 0, 0, 0, 0, roadbridgenopillar\n0, 6, 0, 0, 0, 0, roadbridgenopillar\n"
                         "0, 0, 0, 0, 0, 0, road-park")
        words = RUNABOUT, "--terrain", path, "--seconds", 0.5
        bare = self.trace(*words, "--no-objects")[-1]["y"]
        self.assertAlmostEqual(self.trace(*words)[-1]["y"], bare + 0.3, delta=0.02)
        self.assertAlmostEqual(self.trace(*words, "--place", "0,5,0")[-1]["y"], bare + 6, delta=0.02)

    def test_a_run_has_the_maps_rigs_and_its_replay_the_solids_near_it(self):
        page, saved = self.folder / "run.html", self.folder / "saved"
        words = "run", RUNABOUT, "--terrain", GROUND, "--place", "240,10,300", "--seconds"
        self.assertEqual(self.json(*words, 0.1, "--html", page, "--save", saved)["actors"], 2)
        scene = json.loads(re.search(r'\{"frameSeconds".*\}', page.read_text())[0])
        self.assertEqual([rig["name"] for rig in scene["rigs"]][1:], ["Bale"])
        corners = [corner for face in scene["solids"] for corner in face[1:]]
        self.assertIn([220.5, 13, 308], corners)
        self.assertLess(max(math.hypot(x - 240, z - 300) for x, _, z in corners), 110)
        self.assertEqual(self.json(*words, 0.1, "--resume", saved)["hash"], self.json(*words, 0.2)["hash"])
        # A snapshot from before the map's rigs took part has none.
        self.assertEqual(self.json(*words, 0.1, "--no-objects", "--save", saved)["actors"], 1)
        self.assertEqual(self.json(*words, 0.1, "--resume", saved, "--html", page)["actors"], 1)

    @needs_shared
    @needs_libzip
    def test_real_maps_are_the_same_from_an_archive(self):
        semi = SHARED / "corpus/truck/official/b6b0UID-semi.truck"
        for name in "baker-ranch/BakerRanchV2.terrn2", "nhelens-2009/nhelens.terrn":
            path = SHARED / "corpus/maps" / name
            inside = Path(self.zipped(path.parent), path.name)
            self.assertEqual(self.json("info", path), self.json("info", inside))
            runs = [self.trace(semi, "--terrain", one, "--seconds", 2, "--at", "0:engine=1,throttle=1")
                    for one in (path, inside)]
            self.assertEqual(*runs)
            self.assertGreater(runs[0][-1]["x"], runs[0][0]["x"] + 1)


if __name__ == "__main__":
    main()
