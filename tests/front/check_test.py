"""What `check` says is true, and in the file's own words."""
import json

from support import HAULER, Case, main

CORNERS = {"a": (0, 0, 0), "b": (1, 0, 0), "c": (0, 1, 0), "d": (0, 0, 1)}


def part(nodes, beams, **more):
    return {"nodes": [["id", "posX", "posY", "posZ"], *([name, *place] for name, place in nodes.items())],
            "beams": [["id1:", "id2:"], *(beam.split() for beam in beams)], **more}


def block(nodes={}, beams=(), **more):
    return part(CORNERS | nodes, ["a b", "a c", "a d", "b c", "b d", "c d", *beams], slotType="main", **more)


class Check(Case):
    def jbeam(self, **parts):
        return self.write("car.jbeam", json.dumps(parts, indent=1))

    def test_every_configuration_is_checked(self):
        self.jbeam(car=block(slots=[["type", "default", "description"], ["mast", "", ""]]),
                   pole=part({"tip": (0, 0, 2)}, ["d tip"], slotType="mast"))
        for name, text in ("bare", "{}"), ("tall", '{"parts": {"mast": "pole"}}'), ("torn", '{"parts": ['):
            self.write(f"{name}.pc", text)
        lines = self.rigsim("check", self.folder, status=1).stdout.decode().replace(str(self.folder), "").splitlines()
        self.assertEqual(lines, [" --config tall.pc: loads, with 1 more warning", " --config torn.pc: cannot be used",
                                 ": 1 of its configurations cannot be used"])
        self.rigsim("check", "--strict", self.folder, "--config", "bare")
        self.rigsim("check", "--strict", self.folder / "bare.pc")

    def test_a_fault_that_configurations_share_is_told_once(self):
        load = self.pyramid(more=b"shocks\n0, 1\nsection 0 a\nsection 0 b\nropes\n0\nend_section\n")
        done = self.rigsim("check", load)
        self.assertEqual(done.stderr.count(b"[too-few-fields]"), 2)
        self.assertEqual(done.stdout.decode(), f"{load}: loads, with 2 warnings\n")

    def test_a_packed_rig_has_only_its_own_configuration(self):
        packed = self.folder / "packed"
        self.rigsim("pack", self.pyramid(more=b"section 0 a\nsection 0 b\nend_section\n"), "-o", packed)
        self.rigsim("check", "--strict", packed)
        self.rigsim("check", "--strict", packed, "--config", "a")
        self.assertIn(b"[unknown-config]", self.rigsim("info", packed, "--config", "b").stderr)

    def test_nodes_go_by_their_names(self):
        car = self.jbeam(car=block({"tip": (0, 0, 2)}, ["d tip"]))
        self.assertIn(b"node 'tip' is held along one line", self.rigsim("check", car).stderr)
        for name in "tip", "TIP", 4:
            self.assertEqual(self.trace(car, "--node", name, "--seconds", 0)[0]["node_y"], 2)
        for name in "top", 5:
            self.assertIn(b"there is no node", self.rigsim("run", car, "--node", name, status=2).stderr)
        wild = self.pyramid(more=b"nodes2\ntip,0,2,0\nset_beam_defaults 1e14, 1e9, 1e20, 1e20\nbeams\n3,tip\n")
        self.assertIn(b"'tip'", self.rigsim("run", wild, status=1).stderr)

    def test_a_rack_is_held_by_its_slide_nodes(self):
        nodes = {"g1": (0.3, 0.3, 0.6), "g2": (0.6, 0.3, 0.6), "r1": (0.1, 0.3, 0.6), "r2": (0.8, 0.3, 0.6)}
        beams = [f"{guide} {corner}" for guide in ("g1", "g2") for corner in "abc"] + ["r1 r2", "r1 g2", "r2 g1"]
        rails = {"rack": {"links:": ["r1", "r2"]}}
        slides = [["id:", "railName"], ["g1", "rack"], ["g2", "rack"]]
        self.rigsim("check", "--strict", self.jbeam(car=block(nodes, beams, rails=rails, slidenodes=slides)))
        self.rigsim("check", "--strict", self.jbeam(car=block(nodes, beams, rails=rails)), status=1)

    def boxes(self, *origins, more=""):
        """Braced cubes of 1 by 1 by 2 m, with a node at every metre. They share the nodes at which they touch."""
        nodes, beams = {}, set()
        for x, y, z in origins:
            own = [nodes.setdefault((x + i, y + j, z + k), len(nodes))
                   for i in (0, 1) for j in (0, 1) for k in (0, 1, 2)]
            beams |= {(a, b) for a in own for b in own if a < b}
        text = "Boxes\nnodes\n" + "".join(f"{n}, {x}, {y}, {z}\n" for (x, y, z), n in nodes.items())
        text += "set_beam_defaults 1000000, 1000\nbeams\n" + "".join(f"{a}, {b}\n" for a, b in beams) + more + "end\n"
        return self.rigsim("check", self.write("boxes.load", text)).stderr.decode()

    def test_a_part_that_swings_is_found(self):
        self.assertRegex(self.boxes((0, 0, 0), (1, 1, 0)), r"^.*warning: 9 nodes .* through nodes 10 and 9;.*hinge.\n$")
        self.assertRegex(self.boxes((0, 0, 0), (1, 1, 2)), r"^.*warning: 11 nodes .* about node 11;.*hinge.\n$")
        self.assertEqual(self.boxes((0, 0, 0), (1, 1, 0), (2, 0, 0), (3, 0, 0)).count("[free-hinge]"), 2)
        self.assertIn("[free-hinge]", self.boxes((0, 0, 0), more="fixes\n0\n2\n"))

    def test_a_part_that_is_held_is_not(self):
        self.assertEqual(self.boxes((0, 0, 0), (1, 0, 0)), "")
        for across in "6, 15\n", "shocks\n6, 15, 1000, 10, 0.5, 0.5, 1\n", "commands\n6, 15, 0.1, 0.5, 1, 1, 2\n":
            self.assertEqual(self.boxes((0, 0, 0), (1, 1, 0), more=across), "")

    def test_add_on_parts_are_named_as_such(self):
        for path in self.jbeam(bar={"slotType": "bumper"}), self.write("tall.addonpart", 'addonpart_name "Tall"\na'):
            self.assertRegex(self.rigsim("check", path, status=1).stderr, rb"^.*error: .*add-on part.*\n$")

    def test_a_decimal_comma_in_a_script_is_named(self):
        self.assertIn(b"with a point", self.rigsim("run", HAULER, "--at", "0:throttle=0,5", status=2).stderr)

    def test_an_engine_is_running_in_the_row_at_which_it_is_lit(self):
        script = "--at", "0:engine=1", "--at", "0.2:engine=0", "--at", "3:engine=1", "--seconds", 3
        rows = self.trace(HAULER, *script, "--signal", "engine_rpm")
        for row in rows[0], rows[-1]:
            self.assertAlmostEqual(row["rpm"], rows[1]["rpm"], delta=0.1 * rows[1]["rpm"])
            self.assertAlmostEqual(row["engine_rpm"], row["rpm"], delta=0.1)
        self.assertGreater(rows[0]["rpm"], 500)
        self.assertEqual(self.json("run", HAULER, *script, "--csv", self.folder / "trace")["hash"],
                         self.json("run", HAULER, *script)["hash"])


if __name__ == "__main__":
    main()
