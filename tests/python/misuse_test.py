"""Whatever a program does, it gets an exception and the interpreter lives."""
import copy
import gc
import inspect
import itertools
import pickle
import tempfile
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import rigsim
from support import CRATE, HAULER, RIGS, Case, pendulum, sample, start

FLATBED = sample("flatbed.trailer")
UP, TURN = (0, 1, 0), (0, 0, 0, 1)
POSE = dict(position=UP, rotation=TURN, velocity=UP, angular_velocity=UP)
ODD_VALUES = [
    None, -1, 0, 2**31 - 1, 2**32 - 1, 2**32, 2**64, 10**400, 1.5, 1e300, float("nan"), float("inf"), 1j, "", "x\0",
    "\ud800", b"x", (), [[]], (1, 2), [[1], [2, 3]], (np.nan,) * 3, (1e300,) * 3, (-1,) * 4, ("speed", -1), {1: 2},
    [None], object(), np.zeros((2, 3)), np.full((1, 3), -1), np.full((1, 3), 2**32 - 1), np.zeros(3, complex),
    np.zeros((3, 4, 1)), np.zeros(2, [("a", "u1")]),
]
# These would be granted, and take hours.
TOO_LONG = {("step", "steps"): (2**31 - 1, 2**32 - 1)}
KEPT = tempfile.TemporaryDirectory()
SMALL_MAP, SURFACES = Path(KEPT.name, "flat.terrn2"), Path(KEPT.name, "ground.cfg")
SMALL_MAP.write_text("[General]\nName = Flat\nGeometryConfig = flat.otc\n[Objects]\nflat.tobj =\n")
SMALL_MAP.with_suffix(".otc").write_text("Flat = 1\nWorldSizeX = 64\nWorldSizeZ = 64\n")
SMALL_MAP.with_suffix(".tobj").write_text("30, 0, 30, 0, 0, 0, load crate.load\n")
SURFACES.write_text("[general]\nversion = 3\n[tarmac]\nstatic friction coefficient = 1\n")


class Scene:
    """One of everything, and a good call of each public method."""

    def __init__(self):
        self.description = pendulum()
        hook, tether = self.description.new_rows("hooks"), self.description.rows("beams")
        tether["flags"] = rigsim.constants.BEAM_IDLE
        hook["beam"] = self.description.add_rows("beams", tether)
        self.description.add_rows("hooks", hook)
        self.rig = rigsim.Rig(self.description)
        self.description.add_rows("nodes", CRATE.description().rows("nodes"))  # a body for a hull to wrap
        self.geometry = rigsim.Geometry.heightfield(np.zeros((2, 2)))
        self.world = rigsim.World()
        self.actor = self.world.spawn(self.rig)
        self.collider = self.world.add_collider(self.geometry)
        self.fleet = rigsim.Fleet(self.world, [self.actor])
        self.crate = self.world.spawn(CRATE, position=(9, 0, 0))
        self.puppet = self.world.spawn(CRATE, position=(19, 0, 0))
        self.puppet.set_mode("kinematic")
        self.tractor = self.world.spawn(HAULER, position=(0, 0, 30))
        self.trailer = self.world.spawn(FLATBED, position=(0, 0, 60))
        self.map, self.scenery = rigsim.Map(SMALL_MAP), rigsim.Scenery(RIGS / "airfield")
        self.model, self.skin = rigsim.Model(CRATE), rigsim.Skin(CRATE, np.eye(3))
        self.site = self.world.add_scenery(self.scenery)
        self.owners = [self.world, self.rig, self.description, self.geometry, self.map, self.scenery, self.model,
                       self.skin, self.site]

    def arguments(self):
        rows, vectors = self.description.rows("nodes"), dict(transform=np.eye(3, 4))
        yield rigsim, dict(
            load=dict(path=RIGS / "crate.load", data=None, config=None, parts={}, variables={}, common_folders=[],
                      hull_size=None, mass_dialect="unit", zip_names="cp866"),
            Rig=dict(description=self.description), Fleet=dict(world=self.world, actors=[self.actor]),
            World=dict(gravity=UP, ground=True, event_capacity=8, contact_capacity=8, backend="plain", workers=2),
            Map=dict(path=SMALL_MAP, common_folders=[]), find_contents=dict(path=KEPT.name),
            Scenery=dict(path=RIGS / "airfield", origin=None, central_meridian=None, tiles=[("a.txt", (0, 0), 1)]),
            Model=dict(rig=self.rig, path=None), rotation_from_yaw=dict(yaw=1),
            Skin=dict(rig=CRATE, positions=np.eye(3), normals=np.eye(3), kind="body", row=0, **vectors))
        yield self.map, dict(heights={}, land_use={}, items=dict(kind="rigs"), model={},
                             load_rig=dict(path=RIGS / "crate.load"))
        yield self.scenery, dict(objects={})
        yield self.site, dict(pose=dict(index=0), update={})
        yield self.model, dict(vertices={}, indices={}, items=dict(kind="meshes"),
                               pose=dict(actor=self.crate, **vectors))
        yield self.skin, dict(pose=dict(actor=self.crate, **vectors), bindings={})
        yield self.description, dict(
            unpack=dict(data=self.description.pack()), pack={}, new_rows=dict(table="nodes", count=1),
            rows=dict(table="nodes"), set_rows=dict(table="nodes", rows=rows, first=0),
            add_rows=dict(table="nodes", rows=rows), text=dict(field=0), indices=dict(field=(0, 0)),
            numbers=dict(field=(0, 0)), add_text=dict(text="a"), add_indices=dict(indices=[1]),
            add_numbers=dict(numbers=[1]), add_wheel=dict(axle_a=0, axle_b=1, rays=4, radius=1), add_convex_hull={})
        yield self.rig, dict(description={}, key_count=dict(name="speed"), analyse={}, commands={},
                             find_hitch=dict(trailer=CRATE))
        yield self.geometry, dict(
            mesh=dict(vertices=np.eye(3), triangles=[(0, 1, 2)], surfaces=[0]),
            heightfield=dict(heights=np.eye(2), spacing=1, surfaces=[[0]], alternate=True))
        yield self.actor, dict(
            __getitem__=dict(key="speed"), __setitem__=dict(key="grip_scale", value=1), rig={}, state={}, beams={},
            positions=vectors, velocities=vectors, set_positions=dict(positions=np.eye(2, 3), **vectors),
            set_velocities=dict(velocities=np.eye(2, 3), **vectors), reset=dict(seed=1, **POSE), teleport=POSE,
            repair={}, set_mode=dict(mode="dynamic"), set_node_load=dict(load="pin", vector=UP, node=1),
            apply_impulse=dict(impulse=UP, node=1), set_hook=dict(hook=0, other=None, node=None), hash={}, save={},
            restore=dict(snapshot=self.actor.save()), node=dict(node=1), smooth_positions=vectors, panels=vectors,
            placements=dict(kind="body", **vectors), links={}, holders={}, save_update=dict(number=1, budget=999))
        yield self.tractor, dict(couple=dict(trailer=self.trailer), drive_towards=dict(point=UP, speed=1))
        yield self.puppet, dict(follow_update=dict(update=self.crate.save_update(0)))
        yield self.collider, dict(state={}, move=POSE, take_impulse={},
                                  set=dict(half_extents=(1, 1, 1), radius=1, surface="ice", layers=1, mass=0,
                                           inertia=None))
        yield self.fleet, dict(
            __getitem__=dict(key="speed"), __setitem__=dict(key="grip_scale", values=[1]), states={},
            read=dict(keys=["speed"]), write=dict(keys=["brake"], values=[[1]]),
            reset=dict(seed=1, mask=[True], keep_controls=True, **POSE),
            cast_rays=dict(origins=UP, directions=[UP], length=1, ignored_layers=0))
        yield self.world, dict(
            step=dict(steps=1), advance=dict(seconds=0.01), spawn=dict(rig=self.rig, seed=1, **POSE), actors={},
            drain_events={}, hash={}, save={}, restore=dict(snapshot=self.world.save(), rigs=[self.rig]),
            add_collider=dict(shape=self.geometry, half_extents=(1, 1, 1), radius=1, surface="ice", layers=1, **POSE),
            colliders={}, surfaces={}, set_surface=dict(name="a", strength=1, effect=1),
            cast_ray=dict(origin=UP, direction=UP, length=1, radius=1, ignored=self.actor, ignored_layers=0),
            overlap=dict(shape="box", position=UP, rotation=TURN, half_extents=(1, 1, 1), radius=1, layers=1),
            set_water=dict(level=0, sea_state=1, sea_state_growth=0, calm_centre=(0, 0), trains=[]),
            sample_water=dict(position=UP), remove_water={}, set_wind=dict(velocity=UP),
            set_updraughts=dict(updraughts=[]), sample_air=dict(position=UP), updraughts={}, contacts={},
            use_map=dict(map=self.map, parts=["ground"], surface="ice", layers=1), load_surfaces=dict(path=SURFACES),
            spawn_on_map=dict(rig=self.rig, map=self.map, index=0),
            add_scenery=dict(scenery=self.scenery, paving="ice", cloud_base=1, meshes={}))

    def calls(self):
        return [(owner, name, given) for owner, methods in self.arguments() for name, given in methods.items()]


class Misuse(Case):
    def test_the_scene_has_every_method(self):
        calls = Scene().calls()
        for owner in {id(owner): owner for owner, _, _ in calls if owner is not rigsim}.values():
            public = {name for name, _ in inspect.getmembers(owner, inspect.ismethod) if not name.startswith("_")}
            self.assertLessEqual(public - {"close", "remove"},
                                 {name for other, name, _ in calls if type(other) is type(owner)})

    def test_any_value_for_any_argument_works_or_raises_a_plain_error(self):
        warnings.simplefilter("ignore", RuntimeWarning)
        for n in range(len(Scene().calls())):
            scene = Scene()
            owner, name, given = scene.calls()[n]
            call = getattr(owner, name)
            call(**given)
            for argument, value in itertools.product(given, [*ODD_VALUES, scene.world, scene.rig, scene.actor]):
                if isinstance(value, int) and value in TOO_LONG.get((name, argument), ()):
                    continue
                with self.subTest(name=name, argument=argument, value=repr(value)[:40]):
                    try:
                        call(**given | {argument: value})
                    except (rigsim.Error, TypeError, ValueError):
                        pass
                    scene.world.step(20)
            self.assertTrue(np.isfinite(scene.actor.positions()).all(), name)

    def test_integers_never_wrap_and_arrays_are_never_reshaped(self):
        crate, nodes = self.world.spawn(CRATE), np.zeros((CRATE.node_count, 3))
        for call in [
            lambda: self.world.step(2**32 + 1), lambda: self.world.step(-2**32), lambda: crate["speed", 2**32],
            lambda: crate.apply_impulse(UP, node=-1), lambda: crate.reset(seed=2**64), lambda: crate.reset(seed=-1),
            lambda: crate.set_positions(nodes[1:]), lambda: crate.set_positions(nodes.T),
            lambda: crate.set_positions(nodes + np.nan), lambda: crate.positions(np.eye(4)),
            lambda: rigsim.Geometry.mesh(np.eye(3), [(0, 1, 2**32 + 2)]), lambda: rigsim.load("a\0b"),
            lambda: rigsim.Geometry.mesh(np.eye(3), [(0, 1, 3)]), lambda: pendulum().indices((0, 5)),
            lambda: rigsim.Geometry.heightfield(np.eye(3), surfaces=np.eye(3, dtype=int)),
            lambda: rigsim.Geometry.heightfield(np.broadcast_to(0, (2**32 + 2, 2))),
            lambda: pendulum().set_rows("nodes", rigsim.Description.new_rows("nodes", 3)),
        ]:
            self.assertRaises(rigsim.ArgumentError, call)
        for call in [
            lambda: self.world.step(1.0), lambda: self.world.advance("1"), lambda: crate.set_positions(nodes + 0j),
            lambda: rigsim.Geometry.mesh(np.eye(3), [(0, 1, 1.5)]), lambda: self.world.set_surface("a", size=4096),
            lambda: pendulum().add_rows("beams", rigsim.Description.new_rows("nodes")), lambda: self.world.restore(9),
        ]:
            self.assertRaises(TypeError, call)


class Lifetimes(Case):
    def test_every_method_raises_after_close(self):
        scene = Scene()
        calls = scene.calls()
        for owner in scene.owners * 2:
            owner.close()
        for owner, name, given in calls:
            if name not in ("load", "World", "Fleet", "Map", "Scenery", "Skin", "find_contents", "rotation_from_yaw",
                            "unpack", "new_rows", "mesh", "heightfield"):
                with self.subTest(name), self.assertRaises(rigsim.StaleHandleError):
                    getattr(owner, name)(**given)

    def test_every_method_raises_after_remove(self):
        scene = Scene()
        calls = [call for call in scene.calls() if call[0] in (scene.actor, scene.collider, scene.fleet)]
        scene.actor.remove()
        scene.collider.remove()
        scene.world.spawn(scene.rig)
        for owner, name, given in [*calls, (scene.actor, "remove", {}), (scene.collider, "remove", {})]:
            with self.subTest(name), self.assertRaises(rigsim.StaleHandleError):
                getattr(owner, name)(**given)

    def test_a_handle_keeps_its_world_but_not_past_a_with_block(self):
        crate = rigsim.World().spawn(rigsim.Rig(pendulum()))
        gc.collect()
        self.assertEqual(crate["mass"], 200)
        with crate.world:
            pass
        self.assertRaises(rigsim.StaleHandleError, crate.state)

    def test_handles_do_not_cross_worlds(self):
        own, foreign = self.world.spawn(CRATE), rigsim.World().spawn(CRATE)
        self.assertNotEqual(own, foreign)
        self.assertRaises(rigsim.StaleHandleError, own.set_hook, 0, foreign)
        self.assertRaises(rigsim.StaleHandleError, rigsim.Fleet, self.world, [foreign])
        self.assertRaises(rigsim.StaleHandleError, self.world.cast_ray, UP, UP, ignored=foreign)

    def test_only_descriptions_and_rigs_can_be_duplicated(self):
        scene = Scene()
        for owner in set(scene.owners) - {scene.rig, scene.description}:
            for duplicate in copy.copy, copy.deepcopy, pickle.dumps:
                self.assertRaises(TypeError, duplicate, owner)

    def test_objects_end_in_any_order(self):
        for order in itertools.permutations(["description", "rig", "geometry", "world"]):
            scene = Scene()
            for name in order:
                scene.world.step(20)
                self.assertEqual(scene.actor.rig().node_count, 2)
                getattr(scene, name).close()
                if name == "world":
                    break

    def test_a_finaliser_may_use_what_is_collected_with_it(self):
        outcomes = []

        class Late:
            def __del__(self):
                try:
                    outcomes.append(self.scene.world.spawn(self.scene.rig)["mass"])
                except rigsim.StaleHandleError:
                    outcomes.append("closed")

        early, scene, late = Late(), Scene(), Late()
        early.scene = late.scene = scene
        scene.cycle = early, late
        del early, scene, late
        gc.collect()
        self.assertEqual(len(outcomes), 2)
        self.assertLessEqual(set(outcomes), {200, "closed"})

    def test_closing_in_the_middle_of_a_call_is_safe(self):
        scene = Scene()

        class Closing:
            def __index__(self):
                scene.world.close()
                return 0

        scene.world.set_surface("a", effect=Closing())
        self.assertRaises(rigsim.StaleHandleError, scene.world.step)

    def test_what_is_dropped_is_freed(self):
        def resident():
            return int(Path("/proc/self/statm").read_text().split()[1]) * 4096

        def make():
            world = rigsim.World()
            world.add_collider(rigsim.Geometry.heightfield(np.ones((128, 128))))
            world.spawn(rigsim.Rig(HAULER.description())).rig()

        make()
        before = resident()
        for _ in range(100):
            make()
        self.assertLess(resident() - before, 2 << 20)  # each holds over 50 KiB


class Threads(Case):
    def test_two_threads_on_one_world_take_turns(self):
        alone = rigsim.World()
        for world in self.world, alone:
            start(world.spawn(HAULER))
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(self.world.step, [50] * 80))
        alone.step(4000)
        self.assertEqual(self.world.hash(), alone.hash())

    def test_one_thread_may_close_what_others_use(self):
        def use(scene, call, running):
            with self.assertRaises(rigsim.StaleHandleError):
                try:
                    call(scene)
                finally:
                    running.wait()
                while True:
                    call(scene)

        calls = [
            lambda scene: scene.world.step(4000), lambda scene: scene.world.spawn(scene.rig).remove(),
            lambda scene: scene.actor.positions(), lambda scene: scene.rig.analyse(),
            lambda scene: rigsim.Rig(scene.description), lambda scene: scene.description.add_text("more"),
            lambda scene: scene.world.add_collider(scene.geometry).remove(), lambda scene: scene.world.save(),
        ]
        with ThreadPoolExecutor(len(calls)) as pool:
            for _ in range(20):
                scene, running = Scene(), threading.Barrier(len(calls) + 1)
                users = [pool.submit(use, scene, call, running) for call in calls]
                running.wait()
                threading.Event().wait(0.005)
                for owner in scene.rig, scene.geometry, scene.description, scene.world:
                    owner.close()
                for user in users:
                    user.result()

    def test_a_long_run_can_be_interrupted_and_need_not_end_before_the_program(self):
        output = self.python("-c", f"""if True:
            import rigsim, signal, threading, time
            world = rigsim.World(sleep=False)
            truck = world.spawn(rigsim.Rig(rigsim.load({str(RIGS / "hauler.truck")!r})))
            signal.signal(signal.SIGALRM, signal.default_int_handler)
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.05)
                world.step(2**32 - 1)
            except KeyboardInterrupt:
                print("interrupted")
            threading.Thread(target=world.step, args=[2**32 - 1], daemon=True).start()
            time.sleep(0.05)
        """)
        self.assertEqual(output, "interrupted\n")
