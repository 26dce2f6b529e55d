"""The shape of the source: includes point one way, and the physics knows no file format."""
import re
import sys
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parents[1] / "front"))
from support import SOURCE, Case, main  # noqa: E402

FAMILIES = {"body", "collision", "powertrain", "machinery", "aero", "water", "hover", "view"}
FORMATS = {"truck", "jbeam", "hover", "scenery", "terrain", "tables", "ogre", "png"}
BELOW_FAMILIES = {"src/actor", "src/rig", "src/desc", "src/base"}
BELOW_FORMATS = {"parsers/text", "src/desc", "src/base"}
# What each folder may include, besides itself and the public headers.
ALLOWED = {
    "src/base": set(),
    "src/desc": {"src/base"},
    "src/rig": {"src/desc", "src/base"},
    "src/actor": {"src/rig", "src/desc", "src/base"},
    **{f"src/{family}": BELOW_FAMILIES for family in FAMILIES},
    "src/world": BELOW_FAMILIES | {f"src/{family}" for family in FAMILIES},
    "parsers/text": {"src/desc", "src/base"},
    **{f"parsers/{name}": BELOW_FORMATS for name in FORMATS},
    "parsers/truck": BELOW_FORMATS | {"parsers/tables"},
    "parsers/terrain": BELOW_FORMATS | {"parsers/ogre", "parsers/png"},
    "parsers/model": BELOW_FORMATS | {"parsers", "parsers/ogre", "parsers/jbeam"},
    "parsers": BELOW_FORMATS | {f"parsers/{name}" for name in FORMATS},
}
FORMAT_NAMES = r"truck|jbeam|beamng|rigs.of.rods|\bror\b|torque.?(3d|script)|tscript|datablock|terrn|\.afl|x-plane"
LONGEST_FILE = 450  # lines


def sources(*folders):
    found = [path for folder in folders for path in (SOURCE / folder).rglob("*") if path.suffix in (".c", ".h", ".cpp")]
    assert found
    return found


def layer_of(path):
    return "/".join(path.parent.relative_to(SOURCE).parts[:2])


def private_includes(path):
    """The library's own headers that a file names, however it spells them."""
    for name in re.findall(r'(?m)^\s*#\s*include\s*["<](.+?)[">]', path.read_text()):
        places = ((folder / name).resolve() for folder in (path.parent, SOURCE / "src", SOURCE / "parsers"))
        header = next((place for place in places if place.exists()), None)
        if header and (header.is_relative_to(SOURCE / "src") or header.is_relative_to(SOURCE / "parsers")):
            yield header


class Layers(Case):
    def test_includes_point_one_way(self):
        wrong = [f"{path} includes {header}" for path in sources("src", "parsers") for header in private_includes(path)
                 if layer_of(header) not in {layer_of(path), *ALLOWED[layer_of(path)]}]
        self.assertEqual(wrong, [])

    def test_headers_and_programs_use_only_the_public_api(self):
        self.assertEqual([path for path in sources("include", "examples", "bench") if any(private_includes(path))], [])

    def test_the_physics_names_no_format(self):
        self.assertEqual([path for path in sources("src") if re.search(FORMAT_NAMES, path.read_text(), re.I)], [])

    def test_no_file_has_outgrown_one_job(self):
        self.assertEqual([path for path in sources("include", "src", "parsers", "examples", "bench")
                          if path.read_text().count("\n") > LONGEST_FILE], [])


if __name__ == "__main__":
    main()
