"""Runs on terrains, between vehicles, and with another engine's bodies."""
import csv
import math
import struct
import unittest

from support import BUILD, HAULER, RUNABOUT, SHARED, Case, main, needs_shared

PUSH = BUILD / "examples/bullet/push"


class Worlds(Case):
    def slope(self, general=""):
        """100 m square, rising 20 m along +x."""
        self.write("slope.raw", struct.pack("<4H", 0, 65535, 0, 65535))
        self.write("slope-page-0-0.otc", "Slope.RAW\n")
        self.write("slope.otc", "WorldSizeX=100\nWorldSizeZ=100\nWorldSizeY=20\nPageSize=2\nHeightmap.0.0.raw.size=2\n")
        return self.write("slope.terrn2", f"[General]\nGeometryConfig=slope.otc\nStartPosition=50 0 30\n{general}")

    def test_a_rig_starts_on_the_terrain_under_its_gravity(self):
        rows = self.trace(self.pyramid(), "--terrain", self.slope("Gravity=-2"), "--height", 5, "--seconds", 1,
                          "--node", 1)
        for name, value in ("node_x", 51), ("node_y", 50 * 0.2 + 5), ("node_z", 30):
            self.assertAlmostEqual(rows[0][name], value, delta=0.005)
        self.assertAlmostEqual(rows[-1]["speed"], 2, delta=0.01)

    def test_a_rig_leans_with_the_slope_and_moves_along_it(self):
        first = self.trace(self.pyramid(), "--terrain", self.slope(), "--place", "50,0,30", "--heading", 0, "--node", 1,
                           "--seconds", 0)[0]
        self.assertAlmostEqual(first["node_x"], 50 + math.cos(math.atan(0.2)), delta=0.005)
        self.assertAlmostEqual(first["node_y"], 0.2 * first["node_x"], delta=0.005)
        rows = self.trace(self.pyramid(), "--terrain", self.slope("Gravity=0"), "--heading", 180, "--speed", 5,
                          "--height", 0.1, "--seconds", 0.2)
        self.assertAlmostEqual((rows[2]["y"] - rows[0]["y"]) / (rows[2]["x"] - rows[0]["x"]), 0.2, delta=0.005)
        self.assertAlmostEqual(rows[2]["x"] - rows[0]["x"], math.cos(math.atan(0.2)), delta=0.02)

    def test_a_ground_model_decides_whether_it_slides(self):
        words = [self.pyramid(), "--terrain", self.slope(), "--seconds", 3]
        models = self.write("soap.cfg", "[soap]\nsliding friction coefficient = 0.1\n")
        self.assertLess(self.trace(*words)[-1]["speed"], 0.1)
        rows = self.trace(*words, "--ground-models", models, "--surface", "soap")
        angle = math.atan(0.2)
        self.assertAlmostEqual(rows[30]["speed"] - rows[20]["speed"],
                               9.81 * (math.sin(angle) - 0.1 * math.cos(angle)), delta=0.1)

    def test_a_bad_terrain_is_named(self):
        terrain = self.slope()
        (self.folder / "slope.raw").unlink()
        self.assertRegex(self.rigsim("run", HAULER, "--terrain", terrain, status=1).stderr,
                         rb"slope-page-0-0\.otc:1:1: error: .*Slope\.RAW")

    @needs_shared
    def test_the_semi_drives_200_m_over_a_real_terrain(self):
        terrain, = (SHARED / "corpus/terrain").glob("*.terrn2")
        rows = self.trace(SHARED / "corpus/truck/official/b6b0UID-semi.truck", "--terrain", terrain, "--seconds", 24,
                          "--at", "0:engine=1,throttle=0.5")  # more would spin an unladen tractor on gravel
        self.assertAlmostEqual(rows[10]["y"], 34.9, delta=0.5, msg="the ground is where the start position says")
        self.assertAlmostEqual(rows[10]["y"], rows[0]["y"], delta=0.1, msg="it starts on the ground")
        self.assertGreater(rows[-1]["y"], rows[0]["y"] + 5, "it ends on a hillside")
        self.assertGreater(math.hypot(rows[-1]["x"] - rows[0]["x"], rows[-1]["z"] - rows[0]["z"]), 200)
        self.assertEqual(rows[-1]["broken"], 0)

    def test_a_truck_knocks_a_car_back(self):
        last = self.trace("--seconds", 1.5, HAULER, "--speed", 8,
                          RUNABOUT, "--place", "-2,0,0.2", "--heading", 180)[-1]
        self.assertLess(last["x_2"], -8)
        self.assertLess(last["x_2"], last["x"] - 4)

    @unittest.skipUnless(PUSH.exists(), "no Bullet")
    def test_a_truck_pushes_one_bullet_body_and_is_stopped_by_another(self):
        last = list(csv.DictReader(self.call(PUSH, HAULER).stdout.decode().splitlines()))[-1]
        self.assertAlmostEqual(float(last["crate_x"]), -13, delta=0.7)
        self.assertAlmostEqual(float(last["truck_x"]), float(last["crate_x"]) + 1, delta=0.5)
        self.assertAlmostEqual(float(last["block_x"]), -16, delta=0.7)
        self.assertLess(float(last["truck_speed"]), 0.5)
        self.assertTrue(1 < float(last["carton_top_speed"]) < 12, last)


if __name__ == "__main__":
    main()
