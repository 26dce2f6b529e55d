"""What a game asks of a world: queries, props, traffic and network play."""
import numpy as np
from numpy.testing import assert_allclose

import rigsim
from support import CRATE, HAULER, RUNABOUT, Case, sample, start


class Queries(Case):
    def test_a_sphere_is_cast_and_an_overlap_lists_what_it_touches(self):
        ground, crate = *self.world.colliders(), self.world.spawn(CRATE)
        self.assertAlmostEqual(self.world.cast_ray((50, 5, 0), (0, -1, 0), radius=2).distance, 3, 4)
        around = dict(position=crate.state().position, radius=0.7)
        self.assertEqual(self.world.overlap("sphere", **around), [crate, ground])
        self.assertEqual(self.world.overlap("sphere", actors=False, **around), [ground])
        self.assertEqual(self.world.overlap("box", position=(50, 1, 0), half_extents=(1, 0.9, 1)), [])

    def test_a_collider_with_mass_takes_the_momentum_that_it_is_given(self):
        world = rigsim.World(ground=False, gravity=(0, 0, 0))
        crate = world.spawn(CRATE, velocity=(3, 0, 0))
        ball = world.add_collider("sphere", position=crate.state().position + (1.5, 0.1, 0), mass=1, spins=False)
        ball.set(mass=200)
        world.advance(0.5)
        self.assertGreater(ball.state().velocity[0], 1)
        assert_allclose(200 * ball.state().velocity, ball.take_impulse()[0], atol=0.5)
        assert_allclose(ball.state().angular_velocity, 0)


class Traffic(Case):
    def test_a_trailer_is_coupled_and_towed_to_a_point(self):
        flatbed = sample("flatbed.trailer")
        truck, trailer = self.world.spawn(HAULER), self.world.spawn(flatbed, position=(0, 0, 90))
        truck.couple(trailer)
        [link], [back] = (truck.links() + truck.holders()), (trailer.links() + trailer.holders())
        hitch = HAULER.find_hitch(flatbed)
        self.assertEqual((link.other, link.node, back.other, back.node), (trailer, hitch.node, truck, hitch.eye))
        self.assertIsNone(CRATE.find_hitch(CRATE))
        for _ in range(30):
            truck.drive_towards((-100, 0, 0), 3)
            self.world.advance(0.1)
        self.assertAlmostEqual(trailer["forward_speed"], 3, delta=0.7)


class Network(Case):
    def test_a_puppet_follows_within_its_budget(self):
        car, puppet = start(self.world.spawn(RUNABOUT)), rigsim.World().spawn(RUNABOUT, position=(9, 9, 9))
        self.assertRaises(rigsim.UnsupportedError, puppet.follow_update, car.save_update(0))
        puppet.set_mode("kinematic")
        puppet["puppet_delay"] = 0
        for number in range(30):
            puppet.follow_update(car.save_update(number))
            self.world.advance(0.05), puppet.world.advance(0.05)
        self.assertGreater(car["speed"], 1)
        self.assertLess(np.abs(puppet.positions() - car.positions()).max(), 0.1)
        whole = car.save_update(30, 2**32 - 1)
        self.assertLess(len(car.save_update(30, len(whole) - 1)), len(whole))
        self.assertRaisesRegex(rigsim.LimitError, r"at least \d+ bytes", car.save_update, 30, 0)
        self.assertRaises(rigsim.InputError, puppet.follow_update, whole[:-1])
