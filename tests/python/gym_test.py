"""rigsim/Circuit-v0. These are skipped without Gymnasium."""
import unittest
import warnings
from importlib.util import find_spec

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import rigsim
from support import CRATE, RIGS, RUNABOUT, Case

if find_spec("gymnasium"):
    import gymnasium
    from gymnasium.utils.env_checker import check_env

    from rigsim.gym import FEATURES, Route

NAME = "rigsim/Circuit-v0"


def follow(seen, pedal=0.6):
    return np.stack(np.broadcast_arrays(seen[..., FEATURES.index("bearing_20")], pedal), axis=-1)


def drive(env, policy, **reset):
    """One episode's return, whether it was terminated, and its last info."""
    seen, _ = env.reset(**reset)
    total = 0
    while True:
        seen, reward, ended, truncated, info = env.step(policy(seen))
        total += reward
        if ended or truncated:
            return total, ended, info


@unittest.skipUnless(find_spec("gymnasium"), "Gymnasium is not installed")
class Circuit(Case):
    def test_it_passes_gymnasiums_checks(self):
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            check_env(gymnasium.make(NAME).unwrapped)

    def test_a_seed_gives_the_same_episodes_alone_in_a_batch_and_on_two_workers(self):
        actions = np.random.default_rng(0).uniform((-1, 0), 1, (70, 3, 2))
        runs = []
        for options in dict(vectorization_mode="sync"), {}, dict(workers=2):
            cars = gymnasium.make_vec(NAME, 3, max_episode_steps=30, **options)
            runs.append([cars.reset(seed=7)[0], *(part for action in actions for part in cars.step(action)[:4])])
            self.assertIn(runs[-1][-4], cars.observation_space)
        self.assertEqual(np.sum(runs[0][4::4]), 6)
        for parts in zip(*runs):
            assert_array_equal(parts[0], parts[1])
            assert_array_equal(parts[0], parts[2])

    def test_an_episode_does_not_depend_on_those_before(self):
        env = gymnasium.make(NAME, max_episode_steps=61, action_seconds=0.03)
        first, _, again = (drive(env, lambda seen: (0.3, 1), seed=seed) for seed in (1, 2, 1))
        self.assertEqual(first[0], again[0])

    def test_any_vehicle_starts_on_the_road_and_earns_its_metres(self):
        turned = RUNABOUT.description()
        nodes = turned.rows("nodes")
        nodes["position"] = nodes["position"][:, ::-1] * (1, 1, -1) + (40, 3, -25)
        turned.set_rows("nodes", nodes)
        for vehicle in RIGS / "sprig", RIGS / "hauler.truck", turned:
            env = gymnasium.make(NAME, vehicle=vehicle, max_episode_steps=50)
            seen, start = env.reset(seed=3, options=dict(start=600))
            self.assertLess(abs(seen[FEATURES.index("offset")]), 0.26)
            self.assertLess(abs(seen[FEATURES.index("heading")]), 0.06)
            total, ended, info = drive(env, follow, seed=3, options=dict(start=600))
            self.assertTrue(total > 1 and not ended)
            self.assertAlmostEqual(total, start["position"][0] - info["position"][0], delta=0.05)

    def test_it_observes_what_the_signals_say(self):
        env = gymnasium.make(NAME).unwrapped
        env.reset(seed=0, options=dict(start=350))
        for _ in range(25):
            seen, *_ = env.step((0.5, 1))
        speed, slip, steering = env.circuit.cars.read(["forward_speed", "slip_angle", "steering"])[0]
        self.assertGreater(slip, 0.02)
        assert_allclose(seen[[0, 1, 3]], (speed / 30, slip, steering), rtol=0.02)

    def test_a_route_of_ones_own_is_finished(self):
        route = Route([(290, 10, 255), (265, 10, 255), (240, 10, 252)], 8)
        total, ended, info = drive(gymnasium.make(NAME, map=RIGS / "proving-ground", route=route), follow, seed=0)
        self.assertTrue(ended and info["is_success"])
        self.assertAlmostEqual(total, route.length - 20, delta=1)

    def test_rays_see_a_wall_and_hitting_it_costs(self):
        env = gymnasium.make(NAME, route=Route([(270, 10, 300), (170, 10, 300)]), rays=3, max_episode_steps=130)
        seen, info = env.reset(seed=0)
        self.assertAlmostEqual(50 * seen[len(FEATURES) + 1], info["position"][0] - 220, delta=1)
        total, _, info = drive(env, lambda seen: follow(seen, 1), seed=0)
        self.assertGreater(info["damage"], 0.01)
        self.assertAlmostEqual(total, info["distance"] - 1000 * info["damage"])

    def test_leaving_the_road_ends_it(self):
        total, ended, info = drive(gymnasium.make(NAME), lambda seen: (0.5, 0.5), seed=0, options=dict(start=100))
        self.assertTrue(ended and not info["is_success"])
        self.assertAlmostEqual(info["position"][2], 356 + 6, delta=0.5)
        self.assertLess(total, 0)

    def test_a_loop_is_followed_across_its_start(self):
        route = gymnasium.make(NAME).unwrapped.circuit.route
        self.assertTrue(route.is_loop)
        self.assertAlmostEqual(route.length, 400 + 200 * np.pi, delta=0.3)
        assert_allclose(route.follow(np.array([route.length - 1]), np.array([(160.0, 358)])),
                        [[route.length + 4], [2]], atol=0.02)

    def test_a_car_that_blows_up_ends_only_its_own_episode(self):
        runs = []
        for impulse in 0, 1e9:
            cars = gymnasium.make_vec(NAME, 2)
            cars.reset(seed=0)
            if impulse:
                cars.circuit.cars.actors[0].apply_impulse((impulse, 0, 0))
            runs.append([cars.step(np.ones((2, 2))) for _ in range(3)])
        for step, (calm, rough) in enumerate(zip(*runs)):
            assert_array_equal(calm[0][1], rough[0][1])
            self.assertTrue(rough[0] in cars.observation_space and np.isfinite(rough[1]).all())
            assert_array_equal([rough[2], rough[4]["blown_up"]], [(step == 0, False)] * 2)

    def test_a_mask_resets_some_and_their_controls_are_kept(self):
        cars = gymnasium.make_vec(NAME, 2)
        cars.reset(seed=0)
        cars.circuit.cars["grip_scale"] = 0.5
        before = cars.step(np.ones((2, 2)))[0]
        after, _ = cars.reset(options=dict(reset_mask=np.array([False, True])))
        assert_array_equal((before == after).all(axis=1), (True, False))
        assert_array_equal(cars.circuit.cars["grip_scale"], 0.5)

    def test_bad_input_is_a_clear_error_and_changes_nothing(self):
        cars, car = gymnasium.make_vec(NAME, 2), gymnasium.make(NAME).unwrapped
        self.assertRaises(gymnasium.error.ResetNeeded, cars.step, np.zeros((2, 2)))
        cars.reset(), car.reset()
        before = cars.circuit.world.hash()
        for call, message in [
            (lambda: cars.step(np.zeros(2)), r"shape \(2, 2\), not \(2,\)"), (lambda: car.step([0]), r"shape \(2,\)"),
            (lambda: cars.step([(1, 1), (0, np.nan)]), "car 1 is not finite"), (lambda: cars.reset(seed=[1]), "seed"),
            (lambda: gymnasium.make(NAME, vehicle=CRATE), "no wheels"), (lambda: Route([(0, 0, 0)] * 3), "long"),
            (lambda: gymnasium.make(NAME, action_seconds=0.015), "multiple"),
        ]:
            self.assertRaisesRegex(rigsim.Error, message, call)
        self.assertEqual(cars.circuit.world.hash(), before)
