"""rigsim measure, against closed forms and against the same drives by `rigsim run`."""
import itertools
import math

from support import RUNABOUT, SHARED, SOURCE, Case, main, needs_shared

GRAVITY = 9.807
CORNERS = list(itertools.product((0, 1), repeat=3))


def only(*tests):
    return [word for test in tests for word in ("--test", test)]


class Measure(Case):
    def block(self, width, height, shear=0.0):
        """2 m long, with 50 kg at each corner and every pair braced. Its top is `shear` metres to the left."""
        nodes = "".join(f"{n}, {2 * x}, {height * y}, {width * z + shear * y}\n" for n, (x, y, z) in enumerate(CORNERS))
        beams = "".join(f"{a}, {b}\n" for a, b in itertools.combinations(range(8), 2))
        return self.write("block.load", f"Block\nglobals\n1, 0\nnodes\n{nodes}"
                                        f"set_beam_defaults 2e7, 5000, 1e12, 1e12\nbeams\n{beams}end\n")

    def test_a_rigid_block_tips_when_its_centre_passes_its_edge(self):
        for width, height, shear in (1, 1, 0), (1, 2.5, 0.4), (2, 1, 0), (2, 1, -0.6):
            [found] = self.json("measure", self.block(width, height, shear), *only("mass", "tilt"))
            self.assertAlmostEqual(found["centre_height"], height / 2, delta=0.002)
            for side, reach in ("left", width - shear), ("right", width + shear):
                self.assertAlmostEqual(math.degrees(found[f"tipping_{side}"]), math.degrees(math.atan(reach / height)),
                                       delta=0.25 if reach < 2.1 * height else 1)  # so steep a table sets it chattering

    def test_a_sprung_mass_is_crushed_as_an_oscillator_is(self):
        # A sled of 1200 kg, with a feeler of 1 kg on a soft spring before it.
        path = self.write("sled.load", "Sled\nglobals\n1, 0\nminimass\n1\nnodes\n0, 0, 0, 0, l 400\n1, 1, 0, 1, l 400\n"
                          "2, 1, 0, -1, l 400\n3, -8, 0, 0\nset_beam_defaults 1e8, 1e4, 1e12, 1e12\nbeams\n0, 1\n1, 2\n"
                          "2, 0\nset_beam_defaults 1e5, 0, 1e12, 1e12\n0, 3\nend\n")
        [found] = self.json("measure", path, "--surface", "ice", *only("wall"))
        speed, rate = 56 / 3.6, math.sqrt(1e5 / 1200)
        self.assertAlmostEqual(found["peak_deceleration"] / (speed * rate), 1, delta=0.02)
        self.assertAlmostEqual(found["crush"] / (speed / rate), 1, delta=0.02)

    def test_a_cars_figures_are_those_of_its_drives(self):
        [car] = self.json("measure", RUNABOUT, *only("mass", "acceleration", "braking", "skid_pad", "step_steer"))
        self.assertAlmostEqual(car["mass"], self.json("info", RUNABOUT)["mass"], delta=0.01)
        self.assertAlmostEqual(car["left_share"], 0.5, delta=0.005)
        self.assertEqual((car["to_100_mph"], car["reasons"]), (None, {"acceleration": "it does not reach 100 mph"}))

        rows = self.trace(RUNABOUT, "--seconds", 26, "--at", "0:engine=1,brake=1", "--at", "2:throttle=1,brake=0")
        front, rear = (self.trace(RUNABOUT, "--seconds", 0, "--node", hub)[0] for hub in (44, 52))
        self.assertAlmostEqual(car["front_share"], (rear["node_x"] - rear["x"]) / (rear["node_x"] - front["node_x"]),
                               delta=0.005)
        fast = [row for row in rows if row["speed"] > 100 / 3.6]
        self.assertAlmostEqual(car["to_100_kmh"], fast[0]["t"] - 2, delta=0.2)
        self.assertAlmostEqual(car["top_speed"], max(row["speed"] for row in rows), delta=0.3)
        rows = self.trace(RUNABOUT, "--speed", 34, "--seconds", 6, "--at", "1:brake=1")
        fast = [row for row in rows if row["speed"] > 100 / 3.6]
        self.assertAlmostEqual(car["stopping"], fast[-1]["x"] - rows[-1]["x"] - 1.4, delta=1.8)  # rows are 2.8 m apart

        # Nothing holds the speed of this one, so its turn tightens a little as it slows.
        rows = self.trace(RUNABOUT, "--speed", 85 / 3.6, "--seconds", 2.2, "--at", f"0.5:steer={car['step_steer']}",
                          "--signal", "angular_velocity.1")
        self.assertAlmostEqual(abs(rows[-1]["angular_velocity.1"]) * 80 / 3.6, 4, delta=0.5)
        self.assertAlmostEqual(car["step_acceleration"], 4, delta=0.12)
        risen = next(row["t"] for row in rows if row["angular_velocity.1"] / rows[-1]["angular_velocity.1"] > 0.9)
        self.assertAlmostEqual(car["response_time"], risen - 0.55, delta=0.12)

    def test_grip_and_braking_follow_the_friction(self):
        ground = self.write("ground.cfg", "[general]\nversion = 3\n[even]\nadhesion velocity = 0.05\n"
                            "static friction coefficient = 0.4\nsliding friction coefficient = 0.4\n"
                            "hydrodynamic friction = 0\nstribeck velocity = 1\nalpha = 2\nstrength = 1\n")
        [car] = self.json("measure", RUNABOUT, "--ground-models", ground, "--surface", "even",
                          *only("skid_pad", "braking"))
        # One axle lets go before the other, and the air helps it to stop.
        self.assertTrue(0.88 < car["grip"] / (0.4 * GRAVITY) < 1, car)
        self.assertTrue(0.88 < car["stopping"] / ((100 / 3.6) ** 2 / (2 * 0.4 * GRAVITY)) < 1, car)

    def test_what_cannot_take_a_test_is_told_so_and_takes_the_others(self):
        block, crane = self.json("measure", self.block(1, 1), SOURCE / "examples/rigs/jib-crane.fixed")
        self.assertEqual(block["reasons"], {"acceleration": "it does not move under its own power"}
                         | dict.fromkeys(["mass", "braking", "skid_pad", "step_steer"], "it has no wheels"))
        self.assertTrue(block["mass"] == 400 and block["crush"] > 0 and block["grip"] is None)
        self.assertEqual(crane["reasons"]["wall"], "it is fixed to the ground")

    @needs_shared
    def test_a_turn_that_never_settles_has_no_response_time(self):
        [bike] = self.json("measure", SHARED / "corpus/truck/official/Polaris_GP2.5.0.truck", *only("step_steer"))
        self.assertTrue(bike["response_time"] is None and "step_steer" in bike["reasons"])

    def test_a_blow_up_is_located_and_spoils_no_other_vehicle(self):
        done = self.rigsim("measure", self.pyramid(more=b"set_beam_defaults 1e11, 0, 1e30, 1e30\n1, 3\n"),
                           self.block(1, 1), *only("mass", "acceleration", "tilt", "wall"), status=1)
        self.assertRegex(done.stderr.decode(), r"pyramid.load:16:1: error: the rig blew up")
        self.assertRegex(done.stdout.decode(), r"(?s)left at, degrees +- +(44\.9|45\.[01]) +-\n.*1, tilt: it blew up\n")

    def test_configurations_stand_side_by_side(self):
        sprig = SOURCE / "examples/rigs/sprig"
        masses = [self.json("info", sprig, "--config", name)["mass"] for name in ("road", "trail")]
        table = self.rigsim("measure", sprig, "--config", "road", "--config=trail", *only("mass")).stdout.decode()
        self.assertIn(f"1: {sprig} --config road\n2: {sprig} --config trail\n", table)
        self.assertIn(f"Mass, kg {masses[0]:.1f} {masses[1]:.1f} {masses[1] - masses[0]:+.1f}", " ".join(table.split()))
        self.assertNotIn("Top speed", table)

    def test_bad_input_measures_nothing(self):
        self.assertIn(b"skid_pad", self.rigsim("measure", RUNABOUT, "--test", "moose", status=2).stderr)
        self.assertEqual(self.rigsim("measure", RUNABOUT, self.folder / "missing.truck", status=1).stdout, b"")

    def test_names_stay_text(self):
        path = self.write('a\x1b"b.load', self.block(1, 1).read_bytes())
        self.assertEqual(self.json("measure", path, *only("mass"))[0]["file"], str(path))
        self.assertNotIn(b"\x1b", self.rigsim("measure", path, *only("mass")).stdout)


if __name__ == "__main__":
    main()
