"""Fleets, workers and other processes."""
import copy
import os
import pickle
import unittest

import numpy as np
from numpy.testing import assert_array_equal

import rigsim
from support import CRATE, HAULER, RIGS, RUNABOUT, Case, start


def traffic(rig=RUNABOUT, **options):
    world = rigsim.World(**options)
    for n in range(5):
        start(world.spawn(rig, position=(0, 0, 20 * n), velocity=(-n, 0, 0)))
    world.advance(0.2)
    return world


class Fleets(Case):
    def setUp(self):
        super().setUp()
        self.places = [(0, 0, 20 * n) for n in range(3)]
        self.fleet = rigsim.Fleet(self.world, [self.world.spawn(rig, position=place)
                                               for rig, place in zip((RUNABOUT, HAULER, CRATE), self.places)])

    def test_many_keys_are_written_and_read_at_once(self):
        self.fleet.write(["grip_scale", "brake"], [(1, 0), (2, 0.5), (3, 1)])
        self.world.advance(0.1)
        keys = ["brake", ("g_force", 1), "grip_scale"]
        assert_array_equal(self.fleet.read(keys), [[actor[key] for key in keys] for actor in self.fleet.actors])
        assert_array_equal(self.fleet["grip_scale"], (1, 2, 3))
        self.assertRaisesRegex(rigsim.UnsupportedError, "'gear' of actor 2", self.fleet.read, ["speed", "gear"])

    def test_a_mask_resets_some_and_leaves_the_others(self):
        self.fleet["brake"] = 1
        self.world.advance(0.1)
        untouched = self.fleet.actors[1].hash()
        self.fleet.reset(mask=[True, False, True], position=np.add(self.places, (5, 0, 0)), exact=True)
        assert_array_equal(self.fleet["brake"], (0, 1, 0))
        assert_array_equal(self.fleet.states()["origin"].round(1)[::2], [(5, 0, 0), (5, 0, 40)])
        self.assertEqual(self.fleet.actors[1].hash(), untouched)
        self.assertRaises(TypeError, self.fleet.reset, mask=[0, 1, 2])
        self.assertRaises(rigsim.ArgumentError, self.fleet.reset, mask=[True, False])

    def test_kept_controls_are_as_if_set_again(self):
        def set_controls():
            self.fleet["collision_layers"] = self.fleet["ignored_layers"] = 2
            self.fleet.actors[0]["engine"] = self.fleet.actors[1]["command", 2] = 1

        hashes = []
        for keeps in True, False:
            set_controls()
            self.world.advance(0.1)
            self.fleet.reset(keep_controls=keeps)
            if not keeps:
                set_controls()
            self.world.advance(0.1)
            hashes.append(np.concatenate([actor.positions() for actor in self.fleet.actors]))
            assert_array_equal(self.fleet["ignored_layers"], 2)
            self.assertEqual(self.fleet.actors[1]["command", 2], 1)
        assert_array_equal(*hashes)


class Workers(Case):
    def test_they_change_no_result(self):
        self.assertEqual(len({traffic(workers=workers).hash() for workers in (1, 2, 7)}), 1)

    @unittest.skipUnless(os.path.isdir("/proc/self/task"), "threads are counted in /proc")
    def test_they_end_with_their_world(self):
        self.assertEqual(self.python("-c", """if True:
            import os, time, rigsim
            count = lambda: len(os.listdir("/proc/self/task"))
            before = count()
            with rigsim.World(workers=4):
                print(count() - before)
            deadline = time.monotonic() + 20  # a joined thread stays listed for a moment
            while count() > before and time.monotonic() < deadline:
                time.sleep(0.01)
            print(count() - before)""").split(), ["3", "0"])

    @unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
    def test_a_forked_process_is_refused_and_does_not_hang(self):
        self.assertIn("after a fork", self.python("-W", "ignore", "-c", """if True:
            import os, rigsim
            world = rigsim.World(workers=2)
            if os.fork():
                os.wait()
            else:
                try:
                    world.step()
                except rigsim.UnsupportedError as error:
                    print(error)
                world.close()"""))


class Pickles(Case):
    def test_rigs_and_descriptions_give_the_same_bits(self):
        for name in "hauler.truck", "sprig", "skimmer.cs", "boat.boat":
            description = rigsim.load(RIGS / name)
            rig = rigsim.Rig(description)
            twins = pickle.loads(pickle.dumps(rig)), rigsim.Rig(pickle.loads(pickle.dumps(description)))
            self.assertEqual(len({traffic(one).hash() for one in (rig, *twins)}), 1, name)

    def test_a_copy_is_its_own_and_keeps_the_warnings(self):
        description = rigsim.load("a.truck", data=(RIGS / "crate.load").read_bytes().replace(b"beams", b"beams\n0"))
        twin = copy.deepcopy(description)
        twin.add_rows("nodes", twin.new_rows("nodes"))
        self.assertEqual(len(twin.rows("nodes")), len(description.rows("nodes")) + 1)
        self.assertTrue(twin.diagnostics and twin.diagnostics == description.diagnostics)

    def test_a_save_goes_on_in_another_process(self):
        world = traffic()
        (self.folder / "job").write_bytes(pickle.dumps((world.save(), RUNABOUT)))
        world.advance(0.1)
        self.assertEqual(int(self.python("-c", """if True:
            import pickle, rigsim
            save, rig = pickle.load(open("job", "rb"))
            world = rigsim.World()
            world.restore(save, [rig])
            world.advance(0.1)
            print(world.hash())""", cwd=self.folder)), world.hash())
