#!/usr/bin/env python3
"""Writes the bodies of the two sample cars: runabout.mesh for OGRE, and sprig/body.dae in Collada.

A body is lofted through cross-sections, in the library's axes: the nose points to -x, y is up and left is +z.
Give a folder to write there instead of beside this script.
"""
import math
import struct
import sys
from dataclasses import dataclass, field
from pathlib import Path

Point = tuple[float, float, float]
Curve = list[tuple[float, float]]  # x, and a value there

WELL_DEPTH = 0.3  # m from a side to the back of its wheel wells
STEP = 0.14  # m between sections, at most


@dataclass
class Car:
    half_width: Curve
    belt: Curve  # the foot of the windows
    roof: Curve  # the height above the belt
    sill: Curve
    axles: tuple[float, float]
    hub_height: float
    arch: float  # radius
    screens: list[tuple[float, float]]  # from and to, along x
    side_windows: list[tuple[float, float]]


RUNABOUT = Car(
    half_width=[(-0.12, 0.66), (-0.04, 0.76), (0.3, 0.86), (0.8, 0.89), (3.4, 0.89), (4.1, 0.82), (4.22, 0.72)],
    belt=[(-0.12, 0.66), (-0.04, 0.72), (0.4, 0.82), (1.3, 0.91), (3.5, 0.95), (4.14, 0.93), (4.22, 0.86)],
    roof=[(1.25, 0), (1.85, 0.42), (2.05, 0.46), (2.8, 0.45), (3.0, 0.41), (3.55, 0)],
    sill=[(-0.12, 0.3), (0.2, 0.22), (3.7, 0.22), (4.22, 0.34)],
    axles=(0.8, 3.4), hub_height=0.32, arch=0.39,
    screens=[(1.3, 1.85), (3.0, 3.48)], side_windows=[(1.45, 2.28), (2.37, 3.15)])

SPRIG = Car(
    half_width=[(-1.95, 0.54), (-1.86, 0.68), (-1.55, 0.83), (-1.25, 0.86), (1.25, 0.87), (1.8, 0.78), (1.95, 0.62)],
    belt=[(-1.95, 0.52), (-1.86, 0.6), (-1.4, 0.77), (-0.65, 0.82), (1.3, 0.85), (1.86, 0.78), (1.95, 0.7)],
    roof=[(-0.75, 0), (-0.2, 0.4), (0, 0.44), (0.35, 0.43), (0.55, 0.39), (1.45, 0)],
    sill=[(-1.95, 0.25), (-1.65, 0.18), (1.6, 0.18), (1.95, 0.3)],
    axles=(-1.25, 1.25), hub_height=0.3, arch=0.36,
    screens=[(-0.7, -0.2), (0.55, 1.25)], side_windows=[(-0.55, 0.4), (0.48, 0.9)])


@dataclass
class Part:
    """Triangles of one material, which are shaded as one smooth surface where they share a group."""
    index: dict[tuple[object, Point], int] = field(default_factory=dict)
    normals: list[list[float]] = field(default_factory=list)
    corners: list[int] = field(default_factory=list)

    def add(self, group: object, polygon: list[Point]) -> None:
        for triangle in ((polygon[0], polygon[i - 1], polygon[i]) for i in range(2, len(polygon))):
            a, b = ([point[k] - triangle[0][k] for k in range(3)] for point in triangle[1:])
            normal = [a[k - 2] * b[k - 1] - a[k - 1] * b[k - 2] for k in range(3)]
            for point in triangle if any(normal) else ():
                vertex = self.index.setdefault((group, point), len(self.index))
                self.normals += [[0, 0, 0]] if vertex == len(self.normals) else []
                self.normals[vertex] = [old + new for old, new in zip(self.normals[vertex], normal)]
                self.corners.append(vertex)

    def vertices(self) -> list[list[float]]:
        """A position and a normal each, rounded so that every platform writes the same."""
        return [[round(value, 3) + 0.0 for value in (*point, *(n / (math.hypot(*normal) or 1) for n in normal))]
                for (_, point), normal in zip(self.index, self.normals)]


def along(curve: Curve, x: float) -> float:
    for (x0, y0), (x1, y1) in zip(curve, curve[1:]):
        if x <= x1:
            return y0 + (y1 - y0) * max(x - x0, 0) / (x1 - x0)
    return curve[-1][1]


def stations(car: Car) -> list[float]:
    nose, tail = car.belt[0][0], car.belt[-1][0]
    marks = {x for curve in (car.half_width, car.belt, car.roof, car.sill) for x, _ in curve}
    marks |= {x for span in car.screens + car.side_windows for x in span}
    marks |= {axle + car.arch * math.cos(math.pi * i / 10) for axle in car.axles for i in range(11)}
    marks |= {axle + side * (car.arch + 0.01) for axle in car.axles for side in (-1, 1)}
    steps = (nose + STEP * i for i in range(int((tail - nose) / STEP)))
    return sorted({round(x, 3) for x in marks | {x for x in steps if all(abs(x - m) > STEP / 3 for m in marks)}})


def section(car: Car, x: float) -> list[Point]:
    """The left half, from under the floor round to the top."""
    width, belt, sill, rise = (along(curve, x) for curve in (car.half_width, car.belt, car.sill, car.roof))
    gap = car.arch ** 2 - min(abs(x - axle) for axle in car.axles) ** 2
    low = car.hub_height + math.sqrt(abs(gap)) if gap > -1e-4 else sill
    roof, top = width - 0.14 - 0.3 * rise, belt + 0.04 + rise
    outline = [(0, sill), (width - WELL_DEPTH, sill), (width - WELL_DEPTH, low), (width - 0.04, low),
               (width - 0.01, max(low + 0.03, sill + 0.1)), (width, max(low + 0.05, belt - 0.16)),
               (width - 0.03, belt - 0.03), (width - 0.08, belt + 0.01), (roof, top - 0.015 - 0.1 * rise),
               (roof - 0.07, top), (roof / 2, top + 0.025), (0, top + 0.03)]
    return [(x, y, z) for z, y in outline]


def material_of(car: Car, x: float, strip: int) -> str:
    spans = car.side_windows if strip == 7 else car.screens if strip >= 9 else []
    return "trim" if strip < 4 else "glass" if any(a < x < b for a, b in spans) else "paint"


def mirrored(polygon: list[Point]) -> list[Point]:
    return [(x, y, -z + 0.0) for x, y, z in reversed(polygon)]


def add_box(part: Part, low: Point, high: Point) -> None:
    """And its twin on the right."""
    for axis in range(3):
        for side, (near, far) in enumerate(((low, high), (high, low))):
            face: list[Point] = []
            for u, v in ((near, near), (near, far), (far, far), (far, near))[::1 - 2 * side]:
                xyz = {axis: near[axis], (axis + 1) % 3: u[(axis + 1) % 3], (axis + 2) % 3: v[(axis + 2) % 3]}
                face.append((xyz[0], xyz[1], xyz[2]))
            part.add((low, axis, side), face)
            part.add((low, axis, side), mirrored(face))


def add_ends(car: Car, parts: dict[str, Part]) -> None:
    for x, out, lamp in ((car.belt[0][0], -1, "headlamp"), (car.belt[-1][0], 1, "tail_lamp")):
        half = section(car, x)
        parts["paint"].add(x, (half + mirrored(half)[1:-1])[::-out])
        width, belt, sill = (along(curve, x) for curve in (car.half_width, car.belt, car.sill))
        add_box(parts["trim"], (x - 0.04, sill - 0.01, 0), (x + 0.04, sill + 0.11, width + 0.02))
        add_box(parts[lamp], (x - 0.015, belt - 0.12, 0.55 * width), (x + 0.015, belt - 0.03, width - 0.05))
        add_box(parts["trim"], (x - 0.01, belt - 0.11, 0), (x + 0.01, belt - 0.04, 0.48 * width))
    x = car.side_windows[0][0]
    width, belt = along(car.half_width, x), along(car.belt, x)
    add_box(parts["trim"], (x + 0.05, belt + 0.02, width - 0.1), (x + 0.11, belt + 0.11, width + 0.08))


def loft(car: Car) -> dict[str, Part]:
    parts = {name: Part() for name in ("paint", "glass", "trim", "headlamp", "tail_lamp")}
    sections = [section(car, x) for x in stations(car)]
    for front, back in zip(sections, sections[1:]):
        for strip in range(len(front) - 1):
            quad = [front[strip], back[strip], back[strip + 1], front[strip + 1]]
            name = material_of(car, (front[0][0] + back[0][0]) / 2, strip)
            for polygon in (quad, mirrored(quad)):
                parts[name].add(strip if name == "trim" else "skin", polygon)
    add_ends(car, parts)
    return parts


def chunk(kind: int, *fields: bytes) -> bytes:
    return struct.pack("<HI", kind, 6 + sum(map(len, fields))) + b"".join(fields)


def ogre_mesh(prefix: str, parts: dict[str, Part]) -> bytes:
    submeshes = []
    for name, part in parts.items():
        vertices = part.vertices()
        elements = (chunk(0x5110, struct.pack("<5H", 0, 2, meaning, at, 0)) for meaning, at in ((1, 0), (4, 12)))
        data = chunk(0x5210, *(struct.pack("<6f", *vertex) for vertex in vertices))
        geometry = chunk(0x5000, struct.pack("<I", len(vertices)), chunk(0x5100, *elements),
                         chunk(0x5200, struct.pack("<2H", 0, 24), data))
        indices = struct.pack(f"<BIB{len(part.corners)}H", 0, len(part.corners), 0, *part.corners)
        submeshes.append(chunk(0x4000, f"{prefix}/{name}\n".encode(), indices, geometry))
    return b"\x00\x10[MeshSerializer_v1.40]\n" + chunk(0x3000, b"\0", *submeshes)


def collada(node: str, parts: dict[str, Part]) -> bytes:
    """In JBeam's axes: x left, y rearward and z up."""
    vertices: list[list[float]] = []
    lists = []
    for name, part in parts.items():
        corners = " ".join(str(len(vertices) + corner) for corner in part.corners)
        lists.append(f'<triangles material="{name}" count="{len(part.corners) // 3}">'
                     f'<input semantic="VERTEX" source="#vertices" offset="0"/><p>{corners}</p></triangles>')
        vertices += part.vertices()
    sources = [f'<source id="{name}"><float_array id="{name}-array" count="{3 * len(vertices)}">'
               + " ".join(f"{vertex[first + k]:g}" for vertex in vertices for k in (2, 0, 1))
               + f'</float_array><technique_common><accessor source="#{name}-array" count="{len(vertices)}" stride="3">'
               + "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
               + "</accessor></technique_common></source>" for name, first in (("positions", 0), ("normals", 3))]
    return "\n".join([
        '<?xml version="1.0" encoding="utf-8"?>',
        '<COLLADA xmlns="http://www.collada.org/2005/11/COLLADASchema" version="1.4.1">',
        '<asset><unit meter="1"/><up_axis>Z_UP</up_axis></asset>',
        '<library_effects><effect id="plain"><profile_COMMON><technique sid="common"><lambert/></technique>'
        "</profile_COMMON></effect></library_effects>", "<library_materials>",
        *(f'<material id="{name}" name="sprig_{name}"><instance_effect url="#plain"/></material>' for name in parts),
        '</library_materials><library_geometries><geometry id="shape"><mesh>', *sources,
        '<vertices id="vertices"><input semantic="POSITION" source="#positions"/>'
        '<input semantic="NORMAL" source="#normals"/></vertices>', *lists, "</mesh></geometry></library_geometries>",
        f'<library_visual_scenes><visual_scene id="scene"><node id="{node}" name="{node}">',
        '<instance_geometry url="#shape"><bind_material><technique_common>',
        *(f'<instance_material symbol="{name}" target="#{name}"/>' for name in parts),
        "</technique_common></bind_material></instance_geometry></node></visual_scene></library_visual_scenes>",
        '<scene><instance_visual_scene url="#scene"/></scene></COLLADA>', ""]).encode()


def main() -> None:
    folder = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent
    (folder / "sprig").mkdir(exist_ok=True)
    (folder / "runabout.mesh").write_bytes(ogre_mesh("runabout", loft(RUNABOUT)))
    (folder / "sprig" / "body.dae").write_bytes(collada("sprig_body", loft(SPRIG)))


if __name__ == "__main__":
    main()
