#!/usr/bin/env python3
"""Write the proving ground's images, meshes and circuit beside this script."""
import math
import struct
import zlib
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent
SIZE, FULL_HEIGHT, SAMPLES = 512, 51, 257  # as proving-ground.otc has them
LEVEL = 10.0  # m: the height of the plain
DECK = LEVEL + 0.05
# The circuit is two straights along x, joined by half circles.
MIDDLE, HALF_STRAIGHT, RADIUS = 256.0, 100.0, 100.0
LAP = 4 * HALF_STRAIGHT + math.tau * RADIUS
LAKE = (MIDDLE, MIDDLE - RADIUS)

GRASS, ASPHALT, GRAVEL, SAND, ICE, MUD = 0x5A8C46, 0x505054, 0x9B9486, 0xDCC88C, 0xD2E6F0, 0x64482D
PATCHES = [(150, 310, 228, 328, ASPHALT), (320, 345, 228, 256, ICE), (320, 345, 264, 292, SAND),
           (320, 345, 300, 328, MUD)]  # x from and to, z from and to

GREY, DEEP_GREY, RGB = (8, 0, 1), (16, 0, 2), (8, 2, 3)  # a PNG's depth and colour type, and the bytes of a pixel

Point = tuple[float, float, float]
Triangle = tuple[Point, Point, Point]


def smooth(share: float) -> float:
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


def off_circuit(x: float, z: float) -> float:
    """Metres outside the centre line."""
    return math.hypot(max(abs(x - MIDDLE) - HALF_STRAIGHT, 0), z - MIDDLE) - RADIUS


def height(x: float, z: float) -> float:
    to_border = min(x, z, SIZE - x, SIZE - z)
    hills = (16 + 7 * math.sin(x / 37) * math.cos(z / 29)) * smooth((off_circuit(x, z) - 30) / 70)
    return LEVEL + hills * smooth(to_border / 50) - 7.5 * smooth((48 - math.dist((x, z), LAKE)) / 30)


def land_use(x: float, z: float) -> int:
    if height(x, z) < LEVEL - 2:
        return SAND
    if abs(off_circuit(x, z)) < 9:
        return GRAVEL
    return next((use for x0, x1, z0, z1, use in PATCHES if x0 <= x < x1 and z0 <= z < z1), GRASS)


def write_image(name: str, kind: tuple[int, int, int], side: int, pixel: Callable[[int, int], int]) -> None:
    depth, colour_type, size = kind
    rows = (b"\0" + b"".join(pixel(column, row).to_bytes(size, "big") for column in range(side)) for row in range(side))
    header = struct.pack(">2I5B", side, side, depth, colour_type, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(b"".join(rows), 9), b"IEND")
    framed = (struct.pack(">I", len(one) - 4) + one + struct.pack(">I", zlib.crc32(one)) for one in chunks)
    (HERE / name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(framed))


def on_circuit(distance: float, outward: float = 0) -> tuple[float, float, float]:
    """x, z and the yaw in degrees, this far from the start of the first straight."""
    half_laps, along = divmod(distance, LAP / 2)
    turn = max(along - 2 * HALF_STRAIGHT, 0) / RADIUS
    x = min(along - HALF_STRAIGHT, HALF_STRAIGHT) + (RADIUS + outward) * math.sin(turn)
    z = (RADIUS + outward) * math.cos(turn)
    sign = -1 if half_laps % 2 else 1
    return MIDDLE + sign * x, MIDDLE + sign * z, (math.degrees(turn) + 180 * half_laps) % 360


def write_circuit() -> None:
    sections = 128
    lines = ["// Written by make.py.", "begin_procedural_roads"]
    for i in range(sections + 1):
        x, z, yaw = on_circuit(LAP * i / sections)
        border = "0.4, 0.7, bridge" if math.dist((x, z), LAKE) < 50 else "1.4, 0.2, flat"
        lines.append(f"{x:.3f}, {DECK}, {z:.3f}, 0, {yaw:.3f}, 0, 10, {border}")
    lines.append("end_procedural_roads")
    outward, length = 7, 4  # m
    for i in range(int(math.pi * (RADIUS + outward) / length)):
        x, z, yaw = on_circuit(2 * HALF_STRAIGHT + (i + 0.5) * length * RADIUS / (RADIUS + outward), outward)
        lines.append(f"{x:.3f}, {LEVEL}, {z:.3f}, 0, {yaw:.3f}, 0, guard-rail")
    (HERE / "circuit.tobj").write_text("\n".join(lines) + "\n")


def chunk(kind: int, *parts: bytes) -> bytes:
    body = b"".join(parts)
    return struct.pack("<HI", kind, 6 + len(body)) + body


def flat_normal(triangle: Triangle) -> list[float]:
    u, v = ([corner[i] - triangle[0][i] for i in range(3)] for corner in triangle[1:])
    normal = [u[i - 2] * v[i - 1] - u[i - 1] * v[i - 2] for i in range(3)]
    return [part / math.hypot(*normal) for part in normal]


def submesh(material: str, triangles: list[Triangle]) -> bytes:
    count = 3 * len(triangles)
    vertices = [struct.pack("<6f", *corner, *flat_normal(triangle)) for triangle in triangles for corner in triangle]
    position, normal = struct.pack("<5H", 0, 2, 1, 0, 0), struct.pack("<5H", 0, 2, 4, 12, 0)
    geometry = chunk(0x5000, struct.pack("<I", count), chunk(0x5100, chunk(0x5110, position), chunk(0x5110, normal)),
                     chunk(0x5200, struct.pack("<2H", 0, 24), chunk(0x5210, *vertices)))
    return chunk(0x4000, f"proving-ground/{material}\n".encode(),
                 struct.pack(f"<?I?{count}H", False, count, False, *range(count)), geometry)


def write_mesh(name: str, *submeshes: bytes) -> None:
    (HERE / name).write_bytes(b"\x00\x10[MeshSerializer_v1.8]\n" + chunk(0x3000, b"\0", *submeshes))


def ring(radius: float, y: float, sides: int = 8) -> list[Point]:
    return [(radius * math.sin(math.tau * i / sides), y, radius * math.cos(math.tau * i / sides)) for i in range(sides)]


def tube(lower: list[Point], upper: list[Point]) -> list[Triangle]:
    return [triangle for i in range(len(lower))
            for triangle in ((lower[i - 1], lower[i], upper[i]), (lower[i - 1], upper[i], upper[i - 1]))]


def cone(rim: list[Point], tip: float) -> list[Triangle]:
    return [triangle for i in range(len(rim))
            for triangle in ((rim[i - 1], rim[i], (0, tip, 0)), (rim[i], rim[i - 1], (0, rim[0][1], 0)))]


def write_meshes() -> None:
    # The ramp rises towards -x, from just under the ground.
    top: list[Point] = [(-6, 1.5, 3), (6, -0.1, 3), (6, -0.1, -3), (-6, 1.5, -3)]
    faces = [(top[0], top[1], top[2]), (top[0], top[2], top[3]), *tube([(x, -0.5, z) for x, _, z in top], top)]
    write_mesh("ramp.mesh", submesh("asphalt", faces))
    trunk = submesh("bark", tube(ring(0.25, -2), ring(0.2, 5)))
    write_mesh("trunk.mesh", trunk)
    boughs = [triangle for i in range(3) for triangle in cone(ring(2.8 - 0.7 * i, 3 + 2.4 * i), 7.5 + 2 * i)]
    write_mesh("pine.mesh", trunk, submesh("needles", boughs))


def main() -> None:
    step = SIZE / (SAMPLES - 1)
    write_image("heights.png", DEEP_GREY, SAMPLES, lambda i, j: round(65535 * height(i * step, j * step) / FULL_HEIGHT))
    write_image("land-use.png", RGB, SIZE, lambda x, z: land_use(x + 0.5, z + 0.5))
    write_image("trees.png", GREY, SIZE // 8, lambda i, j: 255 * (off_circuit(8 * i, 8 * j) > 70))
    write_circuit()
    write_meshes()


if __name__ == "__main__":
    main()
