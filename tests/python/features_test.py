"""What the package does, against closed forms where there are some."""
import math
import pickle
from importlib import metadata, resources

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import rigsim
from rigsim import constants
from support import CRATE, GRAVITY, HAULER, RIGS, RUNABOUT, Case, pendulum, sample, start

QUARTER_TURN = (0, math.sqrt(0.5), 0, math.sqrt(0.5))


class Package(Case):
    def test_it_is_typed_and_has_the_version_of_its_library(self):
        self.assertTrue((resources.files("rigsim") / "py.typed").is_file())
        self.assertEqual(metadata.version("rigsim"), rigsim.__version__)
        self.assertEqual({name for name in vars(rigsim) if not name.startswith("_")} - {"gym"}, set(rigsim.__all__))


class Descriptions(Case):
    def test_a_spring_made_in_code_has_its_period_and_stretch(self):
        spring, mass = 1e4, 100
        weight = self.world.spawn(rigsim.Rig(pendulum(spring, mass)), exact=True)
        self.world.advance(math.pi * math.sqrt(mass / spring))
        self.assertAlmostEqual(weight.positions()[1, 1], 2 - 2 * mass * GRAVITY / spring, delta=1e-3)
        self.assertAlmostEqual(weight.beams()["stress"][0], -2 * mass * GRAVITY, delta=10)

    def test_rows_are_copies_until_they_are_set(self):
        description = rigsim.load(RIGS / "crate.load")
        nodes = description.rows("nodes")
        nodes["mass"] += 10
        self.assertEqual(rigsim.Rig(description).mass, CRATE.mass)
        description.set_rows("nodes", nodes[2:5], first=2)
        description.set_rows("nodes", nodes[0])
        self.assertAlmostEqual(rigsim.Rig(description).mass, CRATE.mass + 40, places=3)

    def test_text_and_lists_come_back(self):
        description = rigsim.Description()
        wheel, airfoil = description.new_rows("wheels"), description.new_rows("airfoils")
        wheel["name"], wheel["ring"] = description.add_text("arrière"), description.add_indices([3, 1, 2])
        airfoil["polar"] = description.add_numbers([0.5, -2])
        self.assertEqual(description.text(wheel[0]["name"]), "arrière")
        assert_array_equal(description.indices(wheel[0]["ring"]), [3, 1, 2])
        assert_array_equal(description.numbers(airfoil[0]["polar"]), [0.5, -2])
        self.assertEqual(len(description.indices(wheel[0]["other_ring"])), 0)

    def test_wheels_and_hulls_are_generated(self):
        description = pendulum()
        self.assertEqual(description.add_wheel(0, 1, rays=5, radius=0.25), 0)
        self.assertEqual(description.rows("wheels")["radius"], [0.25])
        self.assertEqual(len(description.rows("nodes")), 2 + 2 * 5)
        description = rigsim.load(RIGS / "crate.load")
        description.add_convex_hull()
        self.assertGreater(rigsim.Rig(description).triangle_count, CRATE.triangle_count)

    def test_every_way_in_gives_the_same_rig(self):
        path = RIGS / "hauler.truck"
        packed = rigsim.load(path).pack()
        for description in (rigsim.Description.unpack(bytearray(packed)), rigsim.load("a.rig", data=packed),
                            rigsim.load(str(path), data=path.read_bytes()), HAULER.description()):
            rig = rigsim.Rig(description)
            self.assertEqual((rig.fingerprint, rig.mass), (HAULER.fingerprint, HAULER.mass))

    def test_load_options_reach_the_parser(self):
        def values(description):
            return {description.text(row["name"]): row["value"] for row in description.rows("variables")}

        road = rigsim.load(RIGS / "sprig", config="road")
        self.assertNotEqual(road.pack(), rigsim.load(RIGS / "sprig", config="trail").pack())
        variable = road.rows("variables")[0]
        name = road.text(variable["name"])
        self.assertNotEqual(variable["value"], variable["max"])
        self.assertEqual(values(rigsim.load(RIGS / "sprig", variables={name: variable["max"]}))[name], variable["max"])
        slot = road.text(road.rows("slots")[-1]["name"])
        emptied = rigsim.load(RIGS / "sprig", config="road", parts={slot: ""}, common_folders=[self.folder])
        self.assertEqual(emptied.rows("slots")[-1]["part"], constants.NONE)
        nodes = rigsim.load(RIGS / "skimmer.cs", hull_size=(5, 1, 2)).rows("nodes")
        assert_allclose(np.ptp(nodes["position"], axis=0), (5, 1, 2), atol=1e-5)

    def test_warnings_are_kept_and_errors_are_raised_with_their_place(self):
        text = b"Title\nnodes\n0, 0, 0, 0\n1, 1, 0, 0\nbeams\n0, 1\n\x1b[2J\n"
        [warning] = [found for found in rigsim.load("x.truck", data=text).diagnostics if found.line == 7]
        self.assertEqual((warning.severity, warning.file), ("warning", "x.truck"))
        self.assertNotIn("\x1b", str(rigsim.Diagnostic("note", "code", "\x1b", 1, 0, "\x1b[2J")))

        description = rigsim.load("x.truck", data=text)
        beams = description.rows("beams")
        beams["b"] = 99
        description.set_rows("beams", beams)
        with self.assertRaisesRegex(rigsim.InputError, r"^x\.truck:6: error: ") as caught:
            rigsim.Rig(description)
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.status, error.diagnostics[0].line), (constants.ERROR_INPUT, 6))
        with self.assertRaisesRegex(rigsim.NotFoundError, "nothing.truck"):
            rigsim.load(self.folder / "nothing.truck")

    def test_analysis_finds_a_spring_too_stiff(self):
        self.assertEqual(rigsim.Rig(pendulum()).analyse().unstable_beams, 0)
        analysis = rigsim.Rig(pendulum(spring=1e9, mass=1)).analyse()
        self.assertEqual(analysis.unstable_beams, 1)
        self.assertGreater(analysis.stiffness_ratio, 1)
        self.assertIn("too-stiff", [found.code for found in analysis.diagnostics])


class Actors(Case):
    def test_controls_and_signals_go_by_name(self):
        truck = start(self.world.spawn(HAULER))
        self.world.advance(2.5)
        self.assertEqual((self.world.steps, self.world.time, truck["throttle"]), (5000, 2.5, 1))
        self.assertAlmostEqual(truck["speed"], np.linalg.norm(truck.state().velocity), places=4)
        self.assertGreater(truck["speed"], 5)
        self.assertEqual(HAULER.key_count("wheel_speed"), HAULER.wheel_count)
        self.assertAlmostEqual(abs(truck["wheel_speed", 1]), truck["speed"], delta=1)
        self.assertEqual(rigsim.keys()["throttle"].number, constants.CONTROL_THROTTLE)
        self.assertRaises(rigsim.UnsupportedError, truck.__getitem__, ("wheel_speed", HAULER.wheel_count))
        self.assertRaises(rigsim.NotFoundError, truck.__getitem__, "sped")
        self.assertRaises(rigsim.ArgumentError, truck.__setitem__, "speed", 1)

    def test_arrays_have_a_row_a_node_in_any_axes(self):
        rest = CRATE.description().rows("nodes")["position"]
        crate = self.world.spawn(CRATE, position=(1e5, 2, 0), rotation=QUARTER_TURN, velocity=(1, 2, 3), exact=True)
        back = [(0, 0, -1, 0), (0, 1, 0, -2), (1, 0, 0, -1e5)]
        assert_allclose(crate.positions(back), rest, atol=1e-5)
        assert_allclose(crate.velocities(), np.tile((1, 2, 3), (CRATE.node_count, 1)), atol=1e-6)
        crate.set_positions(np.asfortranarray(rest, np.float64) + 1)
        crate.set_velocities(rest[::-1])
        assert_allclose(crate.positions(), rest + 1, atol=1e-2)
        assert_allclose(crate.velocities(), rest[::-1], atol=1e-6)

    def test_loads_and_impulses_follow_newton(self):
        world = rigsim.World(gravity=(0, 0, 0), ground=False)
        crate = world.spawn(CRATE)
        crate.apply_impulse((0, 0, CRATE.mass))
        crate.set_node_load("force", (CRATE.mass, 0, 0))
        world.advance(0.5)
        assert_allclose(crate.state().velocity, (0.5, 0, 1), atol=0.01)
        crate.set_node_load("pin", (0, 0, 0.5), node=0)
        world.advance(0.1)
        assert_allclose(crate.positions()[0], (0, 0, 0.5), atol=1e-4)

    def test_it_is_moved_frozen_reset_and_removed(self):
        crate = self.world.spawn(CRATE, position=(0, 5, 0))
        fresh = crate.state().position
        crate.teleport(position=(7, 5, 0))
        crate.set_mode("disabled")
        self.world.advance(0.1)
        assert_allclose(crate.state().position, fresh + (7, 0, 0), atol=1e-5)
        self.assertEqual(crate.state().mode, "disabled")
        crate.reset()
        assert_allclose(crate.state().position, fresh, atol=1e-5)
        crate.reset(position=(0, 6, 0))
        assert_allclose(crate.state().position, fresh + (0, 1, 0), atol=1e-5)
        self.assertEqual((self.world.actors(), crate.rig().fingerprint), ([crate], CRATE.fingerprint))
        crate.remove()
        self.assertEqual(self.world.actors(), [])

    def test_a_trailer_is_hooked_and_let_go(self):
        truck, trailer = self.world.spawn(HAULER), self.world.spawn(sample("flatbed.trailer"), position=(20, 0, 0))
        truck.set_hook(0, trailer, node=0)
        self.assertEqual(truck["hook_state"], constants.HOOK_STATE_REELING)
        truck.set_hook(0, None)
        self.assertEqual(truck["hook_state"], constants.HOOK_STATE_OPEN)

    def test_events_lead_back_to_their_objects(self):
        weak = rigsim.Rig(pendulum(strength=500))
        weights = [self.world.spawn(weak, position=(5 * n, 0, 0), exact=True) for n in range(100)]
        self.world.advance(1)
        events = self.world.drain_events()
        self.assertEqual({event.actor for event in events if event.kind == "beam_break"}, set(weights))
        [hit, *_] = [event for event in events if event.kind == "impact"]
        self.assertEqual((hit.other, hit.index), (self.world.colliders()[0], 1))
        speed = fallen = 0.0
        while fallen < 2:  # it has come off, so it feels the drag of debris
            speed += 1e-4 * (GRAVITY - 0.25 * speed - 9.81 * (speed / 30) ** 2)
            fallen += 1e-4 * speed
        self.assertAlmostEqual(hit.speed, speed, delta=0.1)
        self.assertEqual(self.world.drain_events(), [])
        weights[0].repair()
        self.assertEqual([weight["broken_beams"] for weight in weights[:2]], [0, 1])

    def test_a_save_can_carry_its_rigs(self):
        self.world.spawn(CRATE)
        other = rigsim.World()
        self.assertEqual(other.restore(self.world.save(with_rigs=True)), ())
        self.assertEqual(other.hash(), self.world.hash())

    def test_snapshots_go_on_bit_for_bit(self):
        truck = start(self.world.spawn(HAULER))
        self.world.advance(0.5)
        snapshot, own, then = self.world.save(), truck.save(), truck.positions()
        self.world.advance(0.5)
        other = rigsim.World(backend="plain")
        self.assertRaises(rigsim.InputError, other.restore, snapshot)
        self.assertRaises(rigsim.InputError, other.restore, snapshot[:-1], [HAULER])
        other.restore(snapshot, [CRATE, HAULER])
        self.assertNotEqual(other.hash(), self.world.hash())
        other.step(1000)
        self.assertEqual((other.hash(), other.actors()[0].hash()), (self.world.hash(), truck.hash()))
        truck.restore(own)
        assert_array_equal(truck.positions(), then)


class Fleets(Case):
    def spawn(self, world):
        return [world.spawn(RUNABOUT, position=(0, 0, 20 * n)) for n in range(3)]

    def test_it_does_what_single_calls_do(self):
        fleet, other = rigsim.Fleet(self.world, self.spawn(self.world)), rigsim.World()
        fleet["engine"], fleet["throttle"] = 1, (0, 0.5, 1)
        cars = self.spawn(other)
        for n, car in enumerate(cars):
            car["engine"], car["throttle"] = 1, n / 2
        self.world.advance(1)
        other.advance(1)
        self.assertEqual(self.world.hash(), other.hash())
        assert_array_equal(fleet["wheel_speed", 2], [car["wheel_speed", 2] for car in cars])
        assert_array_equal(fleet.states()["rotation"], [car.state().rotation for car in cars])

    def test_it_resets_and_casts_rays(self):
        fleet = rigsim.Fleet(self.world, self.spawn(self.world))
        fleet.reset(position=[(0, n, 20 * n) for n in range(3)], velocity=(2, 0, 0), seed=[1, 2, 3], exact=True)
        self.world.advance(0.1)
        fleet.reset()
        assert_allclose(fleet["speed"], 2, atol=1e-5)
        hits = fleet.cast_rays((0, 1, 0), [(0, -1, 0), (0, 1, 0)], 50)
        assert_allclose(hits["distance"], [(1, 50), (2, 50), (3, 50)], atol=1e-4)
        assert_array_equal(hits["collider"][0], (self.world.colliders()[0].handle, 0))

    def test_it_goes_on_past_a_failure_and_names_it(self):
        fleet = rigsim.Fleet(self.world, self.spawn(self.world))
        fleet.actors[1].remove()
        with self.assertRaisesRegex(rigsim.StaleHandleError, "'brake' of actor 1 "):
            fleet["brake"] = 1
        self.assertEqual(fleet.actors[2]["brake"], 1)
        self.assertEqual(rigsim.Fleet(self.world, [])["speed"].shape, (0,))


class Surroundings(Case):
    def height(self, x, z):
        return self.world.cast_ray((x, 100, z), (0, -1, 0)).position[1]

    def test_a_heightfield_has_x_along_its_rows(self):
        heights = 1 + np.add.outer(10 * np.arange(3), np.arange(4))
        with rigsim.Geometry.heightfield(heights, (2, 5), surfaces=[(0, 1, 2), (3, 4, 5)]) as land:
            hill = self.world.add_collider(land, position=(100, 0, 0))
        hit = self.world.cast_ray((103, 100, 7.5), (0, -1, 0))
        self.assertEqual((hit.target, hit.surface), (hill, self.world.surfaces()["ice"]))
        self.assertAlmostEqual(hit.position[1], 1 + 1.5 + 15, places=4)
        self.assertAlmostEqual(self.world.cast_ray((103, 100, 7.5), (0, -1, 0), ignored=hill).distance, 100)
        self.assertIsNone(self.world.cast_ray((0, 1, 0), (0, 1, 0)))

    def test_shapes_are_added_moved_and_removed(self):
        self.world.add_collider(rigsim.Geometry.mesh([(9, 4, -1), (9, 4, 1), (11, 4, 0)], [(0, 1, 2)]))
        self.world.add_collider("sphere", position=(20, 0, 0), radius=3)
        lift = self.world.add_collider("box", half_extents=(1, 2, 1))
        assert_allclose([self.height(x, 0) for x in (0, 10, 20)], (2, 4, 3), atol=1e-4)
        crate = self.world.spawn(CRATE, position=(50, 30, 0), on_ground=True)
        self.assertAlmostEqual(crate.state().bounds_min[1], 0, places=2)
        lift.move(velocity=(0, 1, 0))
        self.world.advance(0.5)
        assert_allclose(lift.state().position, (0, 0.5, 0), atol=1e-9)
        lift.remove()
        self.assertAlmostEqual(self.height(0, 0), 0)

    def test_a_collider_bears_the_weight_and_has_its_surface(self):
        number = self.world.set_surface("glass", static_friction=0.9, sliding_friction=0.2, stribeck_speed=0.1,
                                        adhesion_speed=0.1)
        self.assertEqual(self.world.set_surface("glass", static_friction=0.2), number)
        table = self.world.add_collider("plane", position=(0, 1, 0), surface="glass")
        crate = self.world.spawn(CRATE, position=(0, 1, 0), velocity=(3, 0, 0))
        self.world.advance(1)
        impulse, _ = table.take_impulse()
        assert_allclose(impulse[:2] / CRATE.mass, (0.2 * GRAVITY, -GRAVITY), rtol=0.02)
        self.assertAlmostEqual(crate["speed"], 3 - 0.2 * GRAVITY, delta=0.1)

    def test_water_floats_a_boat_and_has_its_waves(self):
        world = rigsim.World(ground=False)
        self.assertIsNone(world.sample_water((0, 0, 0)))
        world.set_water(5)
        boat = world.spawn(sample("boat.boat"), position=(0, 5, 0))
        world.advance(2)
        self.assertTrue(0 < boat["draught"] < 1)
        world.set_water(5, sea_state=1, trains=[rigsim.WaveTrain(8, 0.25, 10, 0)])
        heights = np.array([world.sample_water((0, 5, z)).height for z in (0, 2)]) - 5
        self.assertAlmostEqual(np.hypot(*heights), 0.25, places=3)
        world.remove_water()
        self.assertIsNone(world.sample_water((0, 0, 0)))

    def test_wind_and_updraughts_add_up(self):
        self.world.set_wind((3, 0, 4))
        self.world.set_updraughts([rigsim.Updraught(x=100, z=0, top=500, inner_radius=10, outer_radius=20, speed=2)])
        assert_allclose(self.world.sample_air((100, 50, 0)).velocity, (3, 2, 4))
        self.assertAlmostEqual(self.world.sample_air((0, 0, 0)).density, 1.225, places=2)
