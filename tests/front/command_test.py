"""What info, keys and run say about vehicles."""
import math
import os

from support import HAULER, RUNABOUT, Case, main

DRIVE = ["--at", "0:engine=1,throttle=1"]


class Info(Case):
    def test_counts_and_mass(self):
        info = self.json("info", self.pyramid())
        self.assertEqual([info[key] for key in ("name", "kind", "nodes", "beams", "wheels", "mass")],
                         ["Pyramid", "load", 4, 6, 0, 200])

    def test_commands_and_configurations(self):
        path = self.pyramid(more=b"section 0 ram\ncommands2\n0, 3, 0.1, 0.1, 0.5, 1.5, 3, 4, n, Lift\nend_section\n"
                                 b"section 0 bare\nfixes\n0\nend_section\n")
        info = self.json("info", path)
        self.assertEqual((info["configurations"], info["configuration"], info["commands"]),
                         (["ram", "bare"], "bare", []))
        self.assertEqual(self.json("info", path, "--config", "ram")["commands"],
                         [{"keys": [3, 4], "description": "Lift"}])
        self.assertIn(b"Lift", self.rigsim("info", path, "--config=ram").stdout)

    def test_parts_and_variables(self):
        sprig = os.path.join(os.path.dirname(str(HAULER)), "sprig")
        info = self.json("info", sprig)
        self.assertEqual((info["parts"], info["configuration"]), (6, "road.pc"))
        info = self.json("info", sprig, "--config", "trail", "--part", "sprig_power=", "--var", "pressure=99")
        self.assertEqual((info["parts"], info["kind"]), (5, "trailer"))
        self.assertIn({"name": "sprig_power", "path": "/sprig_power/", "part": "",
                       "choices": ["sprig_petrol", "sprig_electric"]}, info["slots"])
        self.assertIn({"name": "$pressure", "unit": "psi", "value": 45, "min": 10, "max": 45}, info["variables"])
        self.assertIn(b"sprig_power = sprig_petrol (or sprig_electric)", self.rigsim("info", sprig).stdout)

    def test_keys_of_the_library_and_of_a_rig(self):
        everything = {key["name"]: key for key in self.json("keys")}
        self.assertLessEqual({"engine", "throttle", "brake", "steer", "parking_brake", "command"}, set(everything))
        self.assertEqual((everything["steer"]["min"], everything["gear"]["kind"]), (-1, "signal"))
        self.assertEqual({key["name"]: key["count"] for key in self.json("keys", HAULER)}["wheel_speed"], 6)
        self.assertNotIn("engine_rpm", [key["name"] for key in self.json("keys", self.pyramid())])


class Run(Case):
    def test_free_fall_from_a_height(self):
        rows = self.trace(self.pyramid(), "--height", 20, "--seconds", 1, "--node", 3)
        self.assertEqual([row["t"] for row in rows], [tenth / 10 for tenth in range(11)])
        self.assertEqual((rows[0]["y"], rows[0]["node_y"]), (20.25, 21))
        self.assertAlmostEqual(rows[10]["y"], 20.25 - 9.807 / 2, delta=0.02)
        self.assertAlmostEqual(rows[10]["speed"], 9.807, delta=0.05)
        self.assertEqual([rows[10][name] for name in ("rpm", "gear", "broken")], [0, 0, 0])

    def test_the_ground_moves_and_the_start_does_not(self):
        rows = self.trace(self.pyramid(), "--ground", -0.5, "--seconds", 2)
        self.assertEqual(rows[0]["y"], 0.25)
        self.assertAlmostEqual(rows[-1]["y"], -0.25, delta=0.01)

    def test_the_surface_sets_the_sliding_distance(self):
        slide = [self.pyramid(), "--speed", 2, "--seconds", 2]
        on_ice, on_concrete = (0.25 - self.trace(*slide, *more)[-1]["x"] for more in (["--surface", "ice"], []))
        self.assertGreater(on_ice, 2 * on_concrete)
        self.assertGreater(on_concrete, 0.1)

    def test_water_slows_a_fall(self):
        fall = [self.pyramid(), "--ground", -100, "--seconds", 2]
        self.assertLess(self.trace(*fall, "--water", 0)[-1]["speed"], 0.8 * self.trace(*fall)[-1]["speed"])

    def test_controls_hold_from_their_time_in_any_order(self):
        rows = self.trace(HAULER, "--seconds", 0.4, "--at", "0.3:steer=-1", "--at", "0.1:steer=0.2,steer=0.5",
                          "--signal", "steer,wheel_speed.5")
        self.assertEqual([row["steer"] for row in rows], [0, 0.5, 0.5, -1, -1])
        self.assertIn("wheel_speed.5", rows[0])

    def test_a_control_that_the_rig_lacks_is_ignored(self):
        words = ["run", self.pyramid(), "--seconds", 0.1]
        self.assertEqual(self.json(*words, "--at", "0:command.7=1")["position"], self.json(*words)["position"])

    def test_summary_counts_steps_and_copies(self):
        summary = self.json("run", self.pyramid(), "--seconds", 0.0125, "--copies", 5)
        self.assertEqual((summary["steps"], summary["actors"]), (25, 5))
        self.assertGreater(summary["step_seconds"], 0)

    def test_no_sleep_keeps_it_awake(self):
        words = ["run", self.pyramid(), "--seconds", 11, "--at", "0:brake=1", "--at", "0.1:brake=0"]
        self.assertEqual((self.json(*words)["awake"], self.json(*words, "--no-sleep")["awake"]), (0, 1))

    def test_the_hash_ignores_threads_back_ends_and_recording(self):
        words = ["run", HAULER, "--seconds", 0.2, "--copies", 5, *DRIVE]
        hashes = {self.json(*words, *more)["hash"] for more in (
            [], ["--threads", 2], ["--threads", 7], ["--backend", "plain"],
            ["--csv", self.folder / "a.csv", "--html", self.folder / "a.html"])}
        self.assertEqual(len(hashes), 1)
        self.assertNotIn(self.json(*words, "--at", "0.1:steer=0.1")["hash"], hashes)

    def test_each_rig_has_its_own_place_and_controls(self):
        rows = self.trace("--seconds", 2, "--at", "0:engine=1", HAULER, "--at", "0:brake=1",
                          RUNABOUT, "--place", "30,0,5", "--heading", 90, "--at", "0:throttle=1")
        first, last = rows[0], rows[-1]
        self.assertLess(math.hypot(last["x"] - first["x"], last["z"] - first["z"]), 0.05)
        self.assertGreater(last["rpm"], 500)
        self.assertAlmostEqual(last["x_2"], 30, delta=0.2)
        self.assertGreater(last["z_2"], first["z_2"] + 2, "a quarter turn left of -x is +z")


if __name__ == "__main__":
    main()
