#!/usr/bin/env python3
"""Crash a vehicle into a wall at many speeds and angles, on a Dask cluster, and write CSV: crash_sweep.py RIG.

The rig is pickled and sent, so the workers need rigsim but none of the vehicle's files. Each crash ends with the same
hash on any machine.
"""
import argparse
import csv
import itertools
import logging
import math
import sys
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any

import numpy as np

import rigsim

GAP = 0.5       # m from the wall at the start
SECONDS = 0.6
SAMPLE_TIME = 0.01  # s
GRAVITY = 9.81  # m/s^2
KMH = 1 / 3.6   # m/s

COLUMNS = "speed_kmh", "angle_degrees", "peak_g", "damage", "broken_beams", "blown_up", "hash"
Result = tuple[float, float, float, float, int, bool, str]


def crash(test: tuple[float, float], rig: rigsim.Rig) -> Result:
    speed, angle = test
    with rigsim.World() as world:
        car = world.spawn(rig, velocity=(-speed * KMH, 0, 0))
        # The wall is a plane: the ground's normal, turned to face the car. Only + - * / may touch what goes into the
        # world, since sines and matrix products differ between machines.
        _, y, _, w = rigsim.rotation_from_yaw(math.radians(angle))
        nodes = car.positions().astype(float)
        facing = np.array([w * w - y * y, 0, -2 * w * y])
        nearest = nodes[np.argmin(nodes[:, 0] * facing[0] + nodes[:, 2] * facing[2])]
        world.add_collider("plane", position=nearest - GAP * facing, rotation=(-y, y, -w, w))
        velocities = []
        while world.time < SECONDS:
            velocities.append(car.state().velocity)
            world.advance(SAMPLE_TIME)
        peak = np.linalg.norm(np.diff(velocities, axis=0), axis=1).max() / SAMPLE_TIME / GRAVITY
        return (speed, angle, round(peak, 1), round(car["damage"], 4), int(car["broken_beams"]),
                car.state().blown_up, f"{world.hash():016x}")


def local_cluster(workers: int) -> Any:
    """Dask's LocalCluster would serve HTTP to the whole network, even without a dashboard."""
    from distributed import Nanny, Scheduler, SpecCluster
    private = dict(host="127.0.0.1", port=0, dashboard=False, dashboard_address="127.0.0.1:0")
    return SpecCluster(scheduler=dict(cls=Scheduler, options=private), silence_logs=logging.ERROR,
                       workers={n: dict(cls=Nanny, options=dict(private, nthreads=1, silence_logs=logging.ERROR))
                                for n in range(workers)})


def on_cluster(tests: list[tuple[float, float]], rig: rigsim.Rig, scheduler: str | None,
               workers: int) -> Iterator[Result]:
    from distributed import Client
    with nullcontext(scheduler) if scheduler else local_cluster(workers) as cluster, Client(cluster) as client:
        for future in client.map(crash, tests, rig=rig, pure=False):
            yield future.result()


def write(results: Iterable[Result]) -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    for row in itertools.chain([COLUMNS], results):
        table.writerow(row)
        sys.stdout.flush()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rig", help="a vehicle, such as examples/rigs/runabout.truck")
    parser.add_argument("--speeds", type=float, nargs="+", default=[20, 40, 56, 80, 110], metavar="KMH")
    parser.add_argument("--angles", type=float, nargs="+", default=[0, 15, 30, 45], metavar="DEGREES")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="of a running cluster; otherwise a local one starts")
    parser.add_argument("--workers", type=int, default=2, help="of the local cluster; 0 does without Dask")
    given = parser.parse_args()
    tests = list(itertools.product(given.speeds, given.angles))
    try:
        rig = rigsim.Rig(rigsim.load(given.rig))
        if given.scheduler or given.workers > 0:
            write(on_cluster(tests, rig, given.scheduler, given.workers))
        else:
            write(crash(test, rig) for test in tests)
    except rigsim.Error as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
