"""glTF from the command, read back; the samples' bodies; and the manual's drawing loop, run."""
import math
import os
import re
import struct
import sys
import unittest
import zipfile
import zlib
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "front"))
from support import BUILD, RUNABOUT, SOURCE, Case, main, needs_libzip, strict_json  # noqa: E402

needs_images = unittest.skipUnless(os.environ.get("RIGSIM_IMAGES", "true") == "true", "no ImageMagick")
needs_plain_library = unittest.skipUnless(
    (BUILD / "libsim.so").exists() and b"__asan" not in (BUILD / "rigsim").read_bytes(), "no plain library")
SPRIG = SOURCE / "examples/rigs/sprig"
PANEL = b"globals\n100, 0, %s\nsubmesh\ntexcoords\n0, 0, 0\n1, 1, 0\n3, 0, 1\ncab\n0, 1, 3, n\n"
SCRIPT = b"material %s { technique { pass { texture_unit { texture %s\n} } } }"
RED, BLUE = b"\xff\0\0\xff", b"\0\0\xff\xff"


def manuals_program(page):
    return re.search(r"(?ms)^```c\n(#include.*?)^```$", (SOURCE / "docs" / page).read_text())[1]


def png(rows):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">2I5B", 1, len(rows), 8, 6, 0, 0, 0)) + \
        chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows))) + chunk(b"IEND", b"")


def first_pixel(data):
    """Which no filter changes."""
    at = data.index(b"IDAT")
    return zlib.decompress(data[at + 4:at + 4 + struct.unpack(">I", data[at - 4:at])[0]])[1:5]


# Each has a red top row, and blue below.
IMAGES = {
    "a.dds": b"DDS " + struct.pack("<7I44x2I4s20xI16x", 124, 0x81007, 4, 4, 8, 0, 0, 32, 4, b"DXT1", 0x1000)
    + struct.pack("<2H4B", 0xf800, 0x001f, 0, 0x55, 0x55, 0x55),
    "up.tga": struct.pack("<2xB9x2H2B", 2, 1, 2, 24, 0) + b"\xff\0\0\0\0\xff",
    "down.tga": struct.pack("<2xB9x2H2B", 2, 1, 2, 24, 0x20) + b"\0\0\xff\xff\0\0",
    "named.jpg": png([RED, BLUE]),
}


class Glb:
    def __init__(self, path):
        data = path.read_bytes()
        magic, version, size, length = struct.unpack_from("<4s3I", data)
        assert (magic, version, size) == (b"glTF", 2, len(data))
        self.json, self.binary = strict_json(data[20:20 + length]), data[28 + length:]

    def bytes(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view["byteOffset"]:view["byteOffset"] + view["byteLength"]]

    def floats(self, index):
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        return list(struct.iter_unpack(f"<{width}f", self.bytes(accessor["bufferView"])))

    def images(self):
        return [self.bytes(image["bufferView"]) for image in self.json.get("images", [])]

    def last_frame(self, node):
        """Where the node's vertices are in the world."""
        animation = self.json["animations"][0]
        tracks = {channel["target"]["path"]: self.floats(animation["samplers"][channel["sampler"]]["output"])
                  for channel in animation["channels"] if channel["target"]["node"] == node}
        primitive = self.json["meshes"][self.json["nodes"][node]["mesh"]]["primitives"][0]
        points = self.floats(primitive["attributes"]["POSITION"])
        for target, (weight,) in zip(primitive["targets"], tracks["weights"][-len(primitive["targets"]):]):
            points = [[p + weight * d for p, d in zip(point, change)]
                      for point, change in zip(points, self.floats(target["POSITION"]))]
        *axis, w = tracks["rotation"][-1]

        def cross(a):
            return [axis[k - 2] * a[k - 1] - axis[k - 1] * a[k - 2] for k in range(3)]
        return [[p + 2 * (w * c + cc) + t for p, c, cc, t in zip(point, cross(point), cross(cross(point)),
                                                                 tracks["translation"][-1])] for point in points]


class Export(Case):
    def export(self, *words, command=BUILD / "rigsim"):
        done = self.call(command, "export", *words, "-o", self.folder / "out.glb")
        return Glb(self.folder / "out.glb"), done.stderr

    def textured(self, name, data):
        self.write(name, data)
        self.write("a.material", SCRIPT % (b"m", name.encode()))
        return self.pyramid(more=PANEL % b"m")

    @needs_images
    def test_textures_become_png_the_right_way_up(self):
        for name, data in IMAGES.items():
            glb, said = self.export(self.textured(name, data))
            self.assertEqual((name, said, first_pixel(glb.images()[0])), (name, b"", RED))
            self.assertEqual(glb.json["images"][0]["mimeType"], "image/png")

    @needs_images
    def test_a_texture_keeps_its_alpha(self):
        glb, _ = self.export(self.textured("a.tga", struct.pack("<2xB9x2H2B", 2, 1, 1, 32, 8) + b"\0\0\xff\x40"))
        self.assertEqual(first_pixel(glb.images()[0]), b"\xff\0\0\x40")

    @needs_images
    def test_a_damaged_texture_is_a_warning(self):
        vehicle = self.textured("a.png", png([RED, BLUE])[:-30])
        glb, said = self.export(vehicle)
        self.assertEqual(glb.images(), [])
        self.assertRegex(said, rb"a\.png:0:0: warning: .*\[bad-texture\]")
        self.assertRegex(self.rigsim("check", vehicle, "--strict", status=1).stdout, rb"with 1 warning")

    def test_a_build_without_images_keeps_png_and_warns_of_the_rest(self):
        bare = BUILD / "tests/front/rigsim-without-libzip"
        glb, said = self.export(self.textured("a.png", png([RED])), command=bare)
        self.assertEqual((glb.images(), said), ([png([RED])], b""))
        glb, said = self.export(self.textured("a.dds", IMAGES["a.dds"]), command=bare)
        self.assertEqual(glb.images(), [])
        self.assertRegex(said, rb"a\.dds:0:0: warning: .*no ImageMagick")

    def test_a_point_in_a_folders_name_is_no_ending(self):
        vehicle = self.textured("a.png", png([RED]))
        self.write("a.material", SCRIPT % (b"m", b"v1.2/a"))
        self.assertEqual(self.export(vehicle)[0].images(), [png([RED])])

    def test_names_stay_text(self):
        name = b'<b>\\u0022%s\xe9'
        self.write("a.material", b"material " + name + b" { }")
        glb, _ = self.export(self.pyramid(b'"}],\x1b\\ \xf0\x9f\x9a\x97', PANEL % name))
        self.assertIn(name.decode("latin-1"), [material["name"] for material in glb.json["materials"]])
        self.assertEqual(glb.json["nodes"][-1]["name"], '"}],\x1b\\ \U0001f697')

    def test_check_names_what_is_missing(self):
        self.write("a.material", SCRIPT % (b"m", b"gone.png"))
        more = PANEL % b"m" + b"props\n0,1,2,0,0,0,0,0,0,gone.mesh\n"
        more += b"set_beam_defaults 1e6,1,1e9,1e9,0.1,gone\nbeams\n0,1\n"
        said = self.rigsim("check", self.pyramid(more=more)).stderr
        for kind, name in ((b"mesh", b"gone.mesh"), (b"material", b"gone"), (b"texture", b"gone.png")):
            self.assertRegex(said, rb":[1-9]\d*:\d+: warning: .*'%s'.*\[missing-%s\]" % (name, kind))

    def mod_with_links(self, link):
        private, mod = self.write("private.png", png([RED])), self.folder / "mod"
        (mod / "art").mkdir(parents=True)
        (mod / "art/own.png").write_bytes(png([BLUE]))
        (mod / link).symlink_to(private)
        (mod / "out").symlink_to(self.folder)
        return mod, self.pyramid(more=PANEL % b"m").rename(mod / "pyramid.load")

    @unittest.skipUnless(os.name == "posix", "no links")
    def test_no_link_leads_out_of_the_mod(self):
        mod, vehicle = self.mod_with_links("link.png")
        for name, images in (b"link.png", []), (b"out/private.png", []), (b"Art/own.png", [png([BLUE])]):
            (mod / "a.material").write_bytes(SCRIPT % (b"m", name))
            glb, said = self.export(vehicle)
            self.assertEqual(glb.images(), images)
            self.assertRegex(said, rb"\A\Z" if images else name + rb":0:0: warning: .*\[link-skipped\]")

    @needs_libzip
    @unittest.skipUnless(os.name == "posix", "no links")
    def test_nor_does_one_when_the_common_parts_are_zipped(self):
        _, vehicle = self.mod_with_links("art/link.png")
        for name, images in (b"art/link.png", []), (b"out/private.png", []), (b"Art/own.png", [png([BLUE])]):
            with zipfile.ZipFile(self.folder / "common.zip", "w") as common:
                common.writestr("a.material", SCRIPT % (b"m", name))
            glb, said = self.export(vehicle, "--common", self.folder / "common.zip")
            self.assertEqual(glb.images(), images)
            self.assertIn(b"[link-skipped]", said)

    @needs_libzip
    def test_the_vehicles_of_a_pack_share_its_looks(self):
        vehicle = self.pyramid(more=PANEL % b"m")
        with zipfile.ZipFile(self.folder / "pack.zip", "w") as pack:
            for name in "a.load", "one/b.load", "art/c.load":
                pack.write(vehicle, name)
            pack.writestr("art/a.material", SCRIPT % (b"m", b"z.png"))
            pack.writestr("art/z.png", png([RED]))
        done = self.rigsim("check", self.folder / "pack.zip")
        self.assertEqual((done.stdout.count(b": ok\n"), done.stderr), (3, b""))

    @needs_libzip
    def test_an_archive_may_hold_as_much_for_a_model_as_a_folder(self):
        with zipfile.ZipFile(self.folder / "mod.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as mod:
            mod.write(self.textured("a.png", png([RED])), "pyramid.load")
            for name in "a.png", "a.material":
                mod.write(self.folder / name, name)
            for n in range(4):  # with these, a vehicle's own files could be no more
                mod.writestr(f"{n}.material", bytes(64 << 20))
        self.assertEqual(self.export(self.folder / "mod.zip")[0].images(), [png([RED])])

    @needs_libzip
    def test_all_of_an_archive_is_searched_and_a_damaged_entry_stops_nothing(self):
        with zipfile.ZipFile(self.folder / "mod.zip", "w") as mod:
            mod.write(RUNABOUT, "cars/runabout.truck")
            mod.writestr("cars/a.material", "material spoilt { }")
            for name in ("runabout.mesh", "samples.material"):
                mod.write(RUNABOUT.with_name(name), f"art/{name.upper()}")
        path = self.write("mod.zip", (self.folder / "mod.zip").read_bytes().replace(b"spoilt", b"spilot"))
        glb, said = self.export(path)
        self.assertRegex(said, rb"\A[^\n]*a\.material:0:0: warning: [^\n]*\n\Z")
        self.assertIn("runabout/paint", [material["name"] for material in glb.json["materials"]])

    def test_an_animation_follows_the_nodes_of_a_crash(self):
        more = PANEL.replace(b"%s", b"tracks/black") + b"set_beam_defaults 1e6, 1000, 1e3, 1e9\n"
        text = self.pyramid(more=more).read_bytes().replace(b"set_beam_defaults 1000000, 5000", (
            b"enable_advanced_deformation\nset_beam_defaults 1000000, 5000, 4000, 1e9, 0.05, tracks/beam, 0"))
        out = self.folder / "out.glb"
        vehicle = self.write("pyramid.load", text)
        last = self.trace(vehicle, "--height", 4, "--seconds", 1.5, "--node", 3, "--gltf", out)[-1]
        glb = Glb(out)
        panels = [node["name"] for node in glb.json["nodes"]].index("panels")
        corners = glb.last_frame(panels)
        self.assertLess(math.dist(corners[0], corners[2]), 0.95)  # it was a metre
        self.assertLess(math.dist(corners[2], [last[f"node_{axis}"] for axis in "xyz"]), 0.01)
        self.assertLessEqual(len(glb.json["meshes"][glb.json["nodes"][panels]["mesh"]]["primitives"][0]["targets"]), 9)

    def test_a_map_is_exported_alone_and_under_a_run(self):
        ground = RUNABOUT.with_name("proving-ground")
        glb, said = self.export(ground)
        self.assertEqual(said, b"")
        self.assertLessEqual({"ground", "road", "box"}, {node["name"] for node in glb.json["nodes"]})
        self.assertIn(first_pixel(glb.images()[-1])[0], range(200, 256))  # the grain
        self.rigsim("run", RUNABOUT, "--terrain", ground, "--seconds", 0.1, "--gltf", self.folder / "run.glb")
        nodes = Glb(self.folder / "run.glb").json["nodes"]
        self.assertLessEqual({"road", "Runabout"}, {node["name"] for node in nodes})

    def test_a_run_too_long_to_record_is_refused_at_once(self):
        done = self.rigsim("run", RUNABOUT, "--seconds", 1e6, "--gltf", self.folder / "out.glb", status=2)
        self.assertIn(b"too much to record", done.stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_it_writes_over_no_mesh(self):
        mesh = self.write("runabout.mesh", RUNABOUT.with_name("runabout.mesh").read_bytes())
        self.rigsim("export", self.write("a.truck", RUNABOUT.read_bytes()), "-o", mesh, status=2)
        self.assertEqual(mesh.read_bytes(), RUNABOUT.with_name("runabout.mesh").read_bytes())

    def test_the_samples_bodies_are_what_their_script_writes(self):
        self.call(sys.executable, RUNABOUT.with_name("make_bodies.py"), self.folder)
        for name in ("runabout.mesh", "sprig/body.dae"):
            self.assertEqual((self.folder / name).read_bytes(), (RUNABOUT.parent / name).read_bytes(), name)

    def manuals_engine(self, files, before="", *flags):
        """Prints the name of each mesh that it draws of a mod."""
        source = self.write("engine.c", before + manuals_program("rendering.md") + """
            void upload_texture(uint32_t index, const rigsim_model_texture *texture) {}
            void upload_material(uint32_t index, const rigsim_model_material *material) {}
            void upload_indices(const uint32_t *indices, uint32_t count) {}
            void upload_vertices(const rigsim_vertex *vertices, uint32_t count) {}
            void draw(const rigsim_model_mesh *mesh, const float matrix[12], float opacity) { puts(mesh->name); }
            int main(int argc, char **argv) {
                static car c;
                rigsim_world *world;
                rigsim_actor actor;
                if (!load_car(argv[1], %s, &c, NULL) || rigsim_world_create(NULL, &world) ||
                    rigsim_actor_spawn(world, c.rig, NULL, &actor))
                    return 1;
                draw_car(world, actor, &c);
            }""" % files)
        self.call(*os.environ.get("CC", "cc").split(), source, "-I", SOURCE / "include", "-L", BUILD, "-lsim", *flags,
                  f"-Wl,-rpath,{BUILD}", "-o", self.folder / "engine")
        return self.folder / "engine"

    def assert_draws_sprig(self, *words):
        drawn = self.call(*words).stdout.split()
        self.assertEqual((drawn.count(b"sprig_body"), drawn.count(b"tyre")), (5, 4))

    @needs_plain_library
    def test_the_manuals_loop_draws_a_car(self):
        self.assert_draws_sprig(self.manuals_engine("(rigsim_files){0}"), SPRIG)

    @needs_plain_library
    @needs_libzip
    def test_the_manuals_mount_serves_a_zip(self):
        with zipfile.ZipFile(self.folder / "mod.zip", "w", zipfile.ZIP_DEFLATED) as mod:
            mod.writestr("vehicles/", "")
            for path in SPRIG.iterdir():
                mod.write(path, f"vehicles/sprig/{path.name}")
                mod.writestr(f"notes/{path.name}.txt", "a folder's entries need not lie together")
        flags = self.call("pkg-config", "--cflags", "--libs", "libzip").stdout.decode().split()
        engine = self.manuals_engine("mount_zip(zip_open(argv[2], ZIP_RDONLY, NULL))", manuals_program("embedding.md"),
                                     *flags)
        self.assert_draws_sprig(engine, "mod", self.folder / "mod.zip")


if __name__ == "__main__":
    main()
