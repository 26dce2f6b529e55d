"""Maps, looks and sceneries, from folders and from .zip files."""
import struct
import unicodedata
import zipfile
import zlib

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import rigsim
from support import RIGS, RUNABOUT, Case, sample

GROUND = rigsim.Map(RIGS / "proving-ground")
IMAGE = min((RIGS / "proving-ground").rglob("*.png")).read_bytes()
PAINTED = ("Panel\nglobals\n100, 0, m\nnodes\n0, 0, 0, 0\n1, 1, 0, 0\n2, 0, 1, 0\nbeams\n0, 1\n1, 2\n2, 0\n"
           "submesh\ntexcoords\n0, 0, 0\n1, 1, 0\n2, 0, 1\ncab\n0, 1, 2, n\nend\n")
SCRIPT = "material m { technique { pass { texture_unit { texture %s\n} } } }"


def files_of(folder, prefix=""):
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes()
            for path in sorted(folder.rglob("*")) if path.is_file()}


def driven(description):
    with rigsim.World() as world:
        car = world.spawn(rigsim.Rig(description), velocity=(-5, 0, 0))
        world.step(100)
        return car.hash()


class Archives(Case):
    CAR = (RIGS / "runabout.truck").read_bytes()

    def zipped(self, files, name="mod.zip", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(self.folder / name, "w", method) as archive:
            for path, data in files.items():
                archive.writestr(path, data)
        return self.folder / name

    def assert_fails(self, code, *arguments, **options):
        with self.assertRaises(rigsim.Error) as caught:
            rigsim.load(*arguments, **options)
        self.assertEqual([one.code for one in caught.exception.diagnostics], [code])
        return str(caught.exception)

    def test_a_zipped_vehicle_is_the_one_on_disk(self):
        litter = {"__MACOSX/cars/._car.truck": b"x", "cars/.old.truck": b"x", "../up.truck": b"x", "empty/": b""}
        mod = self.zipped({"cars\\Car.TRUCK": self.CAR} | litter, "Mod.ZIP")
        for path in mod, mod / "cars/Car.TRUCK":
            self.assertEqual(driven(rigsim.load(path)), driven(RUNABOUT.description()))
        sprig = self.zipped(files_of(RIGS / "sprig", "vehicles/sprig/"))
        self.assertEqual(driven(rigsim.load(sprig, config="trail")), driven(rigsim.load(RIGS / "sprig/trail.pc")))
        self.assertEqual(rigsim.find_contents(sprig), {f"{sprig}/vehicles/sprig": "vehicle"})

    def test_common_parts_may_be_zipped_when_the_vehicle_is_not(self):
        files = files_of(RIGS / "sprig")
        common = self.zipped({"vehicles/common/wheels.jbeam": files.pop("wheels.jbeam")})
        (self.folder / "car").mkdir()
        for name, data in files.items():
            (self.folder / "car" / name).write_bytes(data)
        self.assertEqual(driven(rigsim.load(self.folder / "car", common_folders=[common])),
                         driven(rigsim.load(RIGS / "sprig")))

    def test_names_are_found_as_tools_write_them(self):
        apart = self.zipped({unicodedata.normalize("NFD", "é.truck"): self.CAR})
        self.assertEqual(len(rigsim.load(apart / "é.truck").rows("wheels")), 4)
        for name, encoding, options in ("é.truck", "utf-8", {}), ("Ж.truck", "cp866", dict(zip_names="cp866")):
            stored = name.encode(encoding)
            mod = self.zipped({"Q" * len(stored): self.CAR})
            mod.write_bytes(mod.read_bytes().replace(b"Q" * len(stored), stored))
            self.assertEqual(len(rigsim.load(mod / name, **options).rows("wheels")), 4)

    def test_a_name_may_be_given_again_in_unicode(self):
        """As 7-Zip and WinRAR do. Python reads that field from 3.12 on."""
        stored, entry = "Ж.truck".encode("cp866"), zipfile.ZipInfo("Q.truck")
        field = struct.pack("<BI", 1, zlib.crc32(stored)) + "Ж.truck".encode()
        entry.extra = struct.pack("<2H", 0x7075, len(field)) + field
        mod = self.zipped({entry: self.CAR})
        mod.write_bytes(mod.read_bytes().replace(b"Q.truck", stored))
        self.assertEqual(len(rigsim.load(mod / "Ж.truck", zip_names="cp866").rows("wheels")), 4)

    def test_a_bad_archive_is_named_with_the_cause(self):
        self.assertIn("mod.zip/b.truck", self.assert_fails(
            "several-in-archive", self.zipped({"a.truck": self.CAR, "b.truck": self.CAR})))
        self.assert_fails("nothing-in-archive", self.zipped({"readme.txt": b""}))
        self.assert_fails("file-not-found", self.folder / "mod.zip/a.truck")
        mod = self.zipped({"a.truck": self.CAR}, method=zipfile.ZIP_STORED)
        whole = mod.read_bytes()
        entry = whole.rindex(b"PK\1\2")
        for code, cause, data in [
            ("damaged-archive", "opened", whole[:-30]), ("damaged-archive", "CRC", whole.replace(b"beams", b"bEams")),
            ("damaged-archive", "encrypted", whole[:entry + 8] + b"\1" + whole[entry + 9:]),
            ("file-too-large", "MiB", whole[:entry + 24] + struct.pack("<I", 2**31) + whole[entry + 28:]),
        ]:
            mod.write_bytes(data)
            self.assertIn(cause, self.assert_fails(code, mod))

    def test_a_zipped_map_has_its_rigs_and_looks(self):
        land = rigsim.Map(self.zipped(files_of(RIGS / "proving-ground", "maps/pg/")))
        assert_array_equal(land.heights(), GROUND.heights())
        self.assertEqual(len(land.load_rig(land.items("rigs")[0].path).rows("nodes")),
                         sample("proving-ground/bale.load").node_count)
        assert_array_equal(land.model().vertices(), GROUND.model().vertices())

    def textures(self, path, **options):
        model = rigsim.Model(rigsim.Rig(rigsim.load(path, **options)), path, **options)
        return [one.bytes for one in model.items("textures")], {one.code for one in model.diagnostics}

    def test_looks_are_found_anywhere_in_the_archive(self):
        mod = self.zipped({"cars/a.load": PAINTED, "art/a.material": SCRIPT % "a.png", "art/a.png": IMAGE})
        for path in mod, mod / "cars/a.load":
            self.assertEqual(self.textures(path), ([IMAGE], set()))

    def test_a_model_goes_on_without_a_damaged_file(self):
        mod = self.zipped({"a.load": PAINTED, "a.material": SCRIPT % "a.png", "a.png": IMAGE},
                          method=zipfile.ZIP_STORED)
        mod.write_bytes(mod.read_bytes().replace(b"IHDR", b"ihdr"))
        self.assertEqual(self.textures(mod), ([], {"unreadable-file"}))

    def test_no_link_leads_out_of_a_mod_whose_common_parts_are_zipped(self):
        (self.folder / "private.png").write_bytes(IMAGE)
        (self.folder / "mod").mkdir()
        (self.folder / "mod/out").symlink_to(self.folder)
        (self.folder / "mod/a.load").write_text(PAINTED)
        common = self.zipped({"a.material": SCRIPT % "out/private.png"})
        self.assertEqual(self.textures(self.folder / "mod/a.load", common_folders=[common]), ([], {"link-skipped"}))


class Maps(Case):
    def height(self, x, z):
        return self.world.cast_ray((x, 100, z), (0, -1, 0)).position[1]

    def test_it_has_what_its_files_say(self):
        self.assertEqual((GROUND.name, GROUND.size, GROUND.water_level), ("Proving Ground", 512, 6))
        self.assertEqual(GROUND.heights().shape, (257, 257))
        self.assertEqual(GROUND.items("places")[0].name, "Before the bridge")
        assert_allclose(GROUND.items("road_points")[0].position, (156, 10.05, 356), atol=1e-3)
        self.assertEqual(GROUND.items("surfaces")[GROUND.land_use()[120, 165]].name, "ice")
        for mesh in GROUND.items("meshes"):
            self.assertEqual(mesh.indices.max() + 1, len(mesh.vertices))

    def test_a_world_takes_the_parts_that_are_asked_for(self):
        land = self.world.use_map(GROUND, parts=["ground", "land_use"])
        self.assertAlmostEqual(self.height(256, 156), GROUND.heights()[78, 128], 3)
        self.assertIsNone(self.world.sample_water((256, 0, 156)))
        land.remove()
        self.world.use_map(GROUND)
        self.assertAlmostEqual(self.height(256, 156), 10.05, 1)
        self.assertEqual(self.world.sample_water((256, 0, 156)).height, 6)

    def test_its_rigs_stand_where_it_puts_them(self):
        self.world.use_map(GROUND)
        [placed] = GROUND.items("rigs")
        bale = self.world.spawn_on_map(rigsim.Rig(GROUND.load_rig(placed.path)), GROUND, 0)
        assert_allclose(bale.state().position, placed.position, atol=1.5)

    def test_ground_models_are_read(self):
        (self.folder / "ground.cfg").write_text("[general]\nversion = 3\n[tarmac]\nstatic friction coefficient = 1\n")
        self.world.load_surfaces(self.folder / "ground.cfg")
        self.assertIn("tarmac", self.world.surfaces())

    def test_a_scenery_is_laid_with_the_programs_meshes(self):
        scenery = rigsim.Scenery(RIGS / "airfield")
        site = self.world.add_scenery(scenery)
        objects = scenery.objects()
        runway = next(n for n, one in enumerate(objects) if one.type_name == "runway")
        x, _, z = site.pose(runway)[0]
        self.assertEqual(self.world.cast_ray((x, 9, z), (0, -1, 0)).surface, self.world.surfaces()["asphalt"])
        self.assertEqual(len(self.world.updraughts()), sum(one.type_name == "thermal" for one in objects))
        (self.folder / "objects.txt").write_text("shed.x 10 50 0 0 1 1 1\n")
        roof = [(-9, 3, -9), (0, 3, 9), (9, 3, -9)], [(0, 1, 2)]
        with rigsim.Scenery(self.folder) as shed:
            self.world.add_scenery(shed, meshes={shed.objects()[0].name: roof}).update()
        self.assertAlmostEqual(self.height(0, 0), 3, 1)


class Looks(Case):
    def test_a_model_follows_its_actor(self):
        model = rigsim.Model(RUNABOUT, RIGS / "runabout.truck")
        self.assertEqual(model.diagnostics, ())
        placements, bending = model.pose(self.world.spawn(RUNABOUT, position=(7, 8, 9), exact=True))
        rest, meshes = model.vertices(), model.items("meshes")
        now = np.concatenate([bending, rest[len(bending):]])
        self.assertGreater(len(bending), 0)
        for piece in model.items("pieces"):
            mesh = meshes[piece.mesh]
            used = mesh.first_vertex + model.indices()[mesh.first_index:][:mesh.index_count]
            before, after = piece.matrix.reshape(3, 4), placements["matrix"][piece.placement].reshape(3, 4)
            assert_allclose(now["position"][used] @ after[:, :3].T + after[:, 3],
                            rest["position"][used] @ before[:, :3].T + before[:, 3] + (7, 8, 9), atol=1e-3)

    def test_textures_come_as_their_files(self):
        textures = GROUND.model().items("textures")
        self.assertTrue(textures)
        for texture in textures:
            self.assertEqual((texture.bytes[:4], len(texture.bytes)), (b"\x89PNG", texture.size))

    def test_skins_and_placements_turn_with_the_body(self):
        car = self.world.spawn(RUNABOUT, rotation=rigsim.rotation_from_yaw(np.pi / 2), exact=True)
        skin = rigsim.Skin(RUNABOUT, [(1, 0.5, 0)], [(1, 0, 0)])
        assert_allclose(skin.pose(car), [[(0, 0.5, -1)], [(0, 0, -1)]], atol=1e-4)
        self.assertLess(skin.bindings()["nodes"].max(), RUNABOUT.node_count)
        wheels = RUNABOUT.description().rows("wheels")
        hubs = (car.smooth_positions()[wheels["axle_a"]] + car.positions()[wheels["axle_b"]]) / 2
        assert_allclose(car.placements("wheels")["matrix"][:, 3::4], hubs, atol=1e-4)
        assert_allclose(car.node(5).position, car.positions()[5], atol=1e-6)
