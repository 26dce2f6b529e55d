#!/usr/bin/env python3
"""Find the dampers that give a car the smoothest ride on a rough road, and plot it: tune_suspension.py RIG PICTURE.

Soft dampers let the body float, and hard ones pass every bump on. One car for each setting drives the same road at
the same time, each unseen by the others.
"""
import argparse
from dataclasses import dataclass

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

import rigsim

Doubles = NDArray[np.float64]

SCALES = 2.0 ** np.arange(-4, 1.5, 0.5)  # of the file's damping
SPEED = 12.0                             # m/s
SECONDS = 6.0
SETTLING = 1.0                           # s on the flat, which is not measured
SAMPLE_TIME = 0.01                       # s
ROAD_SPACING = 0.25                      # m
ROAD_WIDTH = 40.0                        # m
GHOST_LAYER = 2
UP = 1


@dataclass
class Ride:
    """Each has a row for each sample, and a column for each car."""
    height: Doubles        # m, of the centre of mass
    acceleration: Doubles  # m/s^2, upwards


def with_damping(path: str, scale: float) -> rigsim.Rig:
    with rigsim.load(path) as description:
        beams, shocks, struts = (description.rows(table) for table in ("beams", "shocks", "struts"))
        is_suspension = beams["flags"] & rigsim.constants.BEAM_SUSPENSION != 0
        if not is_suspension.any():
            raise rigsim.UnsupportedError(f"{path} has no suspension")
        beams["damping"][is_suspension] *= scale
        # Shocks and struts have their own dampers, in place of their beams'.
        for stroke in "compression", "rebound":
            shocks[stroke]["damping"] *= scale
            struts[stroke]["slow"] *= scale
            struts[stroke]["fast"] *= scale
        for table, rows in ("beams", beams), ("shocks", shocks), ("struts", struts):
            description.set_rows(table, rows)
        return rigsim.Rig(description)


def add_road(world: rigsim.World) -> None:
    """Waves of many lengths, the longer the taller. Vehicles point to -x, so that is where it leads."""
    x = np.arange(-2 * SPEED * SECONDS, 10, ROAD_SPACING)
    wavelengths = np.geomspace(1.5, 20, 12)
    phases = np.random.default_rng(1).uniform(0, 2 * np.pi, len(wavelengths))
    waves = 0.0025 * np.sqrt(wavelengths) * np.sin(2 * np.pi * x[:, None] / wavelengths + phases)
    heights = waves.sum(axis=1) * np.clip((-x - SPEED * SETTLING) / 5, 0, 1)
    with rigsim.Geometry.heightfield([heights, heights], (ROAD_SPACING, ROAD_WIDTH)) as road:
        world.add_collider(road, position=(x[0], 0, -ROAD_WIDTH / 2), surface="asphalt")


def drive(rigs: list[rigsim.Rig]) -> Ride:
    with rigsim.World(ground=False) as world:
        add_road(world)
        cars = rigsim.Fleet(world, [world.spawn(rig, velocity=(-SPEED, 0, 0)) for rig in rigs])
        cars["collision_layers"] = cars["ignored_layers"] = GHOST_LAYER
        cars["engine"] = 1
        samples = []
        while world.time < SECONDS:
            cars["throttle"] = np.clip(0.5 * (SPEED - cars["speed"]), 0, 1)
            world.advance(SAMPLE_TIME)
            samples.append(cars.states())
    states = np.array(samples[round(SETTLING / SAMPLE_TIME):])
    # A car that has blown up stands still, which is not the smoothness that we are after.
    states["velocity"][:, states["flags"][-1] & rigsim.constants.ACTOR_BLOWN_UP != 0] = np.nan
    return Ride(states["position"][..., UP], np.gradient(states["velocity"][..., UP], SAMPLE_TIME, axis=0))


def plot(ride: Ride, harshness: Doubles, path: str) -> None:
    figure = Figure(figsize=(11, 4), layout="constrained")
    sweep, trace = figure.subplots(1, 2, width_ratios=(2, 3))
    sweep.semilogx(SCALES, harshness, ".-", base=2, color="grey")
    sweep.xaxis.set_major_formatter("{x:g}")
    sweep.set(xlabel="damping, as a multiple of the file's", ylabel="RMS vertical acceleration (m/s²)")
    time = SETTLING + SAMPLE_TIME * np.arange(len(ride.height))
    for name, car in ("softest", 0), ("hardest", -1), ("smoothest", int(np.nanargmin(harshness))):
        [line] = trace.plot(time, 1000 * (ride.height[:, car] - ride.height[0, -1]), label=f"{name}: {SCALES[car]:.2f}")
        sweep.plot(SCALES[car], harshness[car], "o", color=line.get_color())
    trace.set(xlabel="time (s)", ylabel="rise of the centre of mass (mm)")
    figure.suptitle(f"Dampers on a rough road at {SPEED:g} m/s")
    trace.legend()
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rig", help="a land vehicle, such as examples/rigs/runabout.truck")
    parser.add_argument("picture", help="where to write the plot, such as ride.png")
    arguments = parser.parse_args()
    try:
        ride = drive([with_damping(arguments.rig, scale) for scale in SCALES])
    except rigsim.Error as error:
        parser.exit(1, f"{error}\n")
    harshness = np.sqrt(np.mean(ride.acceleration ** 2, axis=0))
    if np.isnan(harshness).all():
        parser.exit(1, "it blows up at every setting; `rigsim check` may say why\n")
    for scale, value in zip(SCALES, harshness):
        print(f"damping x {scale:.2f}: {value:.2f} m/s^2{' (smoothest)' if value == np.nanmin(harshness) else ''}")
    plot(ride, harshness, arguments.picture)


if __name__ == "__main__":
    main()
