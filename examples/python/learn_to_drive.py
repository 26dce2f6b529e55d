#!/usr/bin/env python3
"""Learn to lap the sample circuit by the cross-entropy method, and plot it: learn_to_drive.py PICTURE.

A driver is a matrix from features to steering and pedal. Each generation draws drivers round the best of the last,
and all of them drive at once, one to a car. It needs Gymnasium, Matplotlib and tqdm.
"""
import argparse
import os
from dataclasses import dataclass
from typing import Any

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
from tqdm import tqdm

import rigsim
from rigsim.gym import FEATURES

Doubles = NDArray[np.float64]

ELITE_SHARE = 0.2
LEAST_SPREAD = 0.1  # keeps the search from closing in too soon
DISCOUNT = 0.999    # so that of two laps the faster is the better
FIRST_STEPS, MORE_STEPS, LAP_STEPS = 160, 80, 2400  # poor drivers show themselves quickly, so early trials are short
FINALISTS_A_GENERATION, FINAL_STARTS = 3, 4
ACTION_SECONDS = 0.05


@dataclass
class Trial:
    """Each has a row for each driver."""
    returns: Doubles
    finished: NDArray[np.bool_]
    steps: NDArray[np.int_]
    paths: Doubles   # x, y and z at each step
    speeds: Doubles  # m/s


def try_out(cars: Any, drivers: Doubles | None, seeds: list[int], most_steps: int) -> Trial:
    """One episode each, from the start that its seed gives. With no drivers, the actions are random."""
    seen, _ = cars.reset(seed=seeds)
    cars.action_space.seed(seeds[0])
    returns, steps = np.zeros(cars.num_envs), np.zeros(cars.num_envs, int)
    driving, finished = np.ones(cars.num_envs, bool), np.zeros(cars.num_envs, bool)
    paths, speeds = [], []
    for step in range(most_steps):
        if drivers is None:
            actions = cars.action_space.sample()
        else:
            actions = np.tanh(np.einsum("caf,cf->ca", drivers[..., 1:], seen) + drivers[..., 0])
        seen, rewards, ended, truncated, info = cars.step(actions)
        returns += driving * rewards * DISCOUNT ** step
        steps += driving
        finished |= driving & info["is_success"]
        driving &= ~(ended | truncated)
        paths.append(info["position"])
        speeds.append(info["speed"])
        if not driving.any():
            break
    return Trial(returns, finished, steps, np.stack(paths, axis=1), np.stack(speeds, axis=1))


def learn(cars: Any, generations: int, seed: int) -> tuple[Doubles, Doubles]:
    """The drivers that did best, the latest and best first, and the returns of all."""
    random = np.random.default_rng(seed)
    mean, spread = np.zeros((2, 1 + len(FEATURES))), np.ones((2, 1 + len(FEATURES)))
    history, elites = [], []
    for generation in (bar := tqdm(range(generations), unit="generation")):
        drivers = random.normal(mean, spread, (cars.num_envs, *mean.shape))
        trial = try_out(cars, drivers, [seed + generation] * cars.num_envs, FIRST_STEPS + MORE_STEPS * generation)
        elite = drivers[np.argsort(-trial.returns)[:max(2, round(ELITE_SHARE * len(drivers)))]]
        mean, spread = elite.mean(axis=0), elite.std(axis=0) + LEAST_SPREAD
        elites.append([mean, *elite[:FINALISTS_A_GENERATION - 1]])
        history.append(trial.returns)
        bar.set_postfix(best=f"{trial.returns.max():.0f}", laps=trial.finished.sum())
    return np.concatenate(elites[::-1]), np.array(history)


def choose(cars: Any, finalists: Doubles, seed: int, most_steps: int) -> Doubles:
    """A driver that won from one start may spin from another, so each is tried from several."""
    entries, starts = np.divmod(np.arange(cars.num_envs), FINAL_STARTS)
    entries %= len(finalists)
    trial = try_out(cars, finalists[entries], (seed + starts).tolist(), most_steps)
    return np.array(finalists[np.argmax(np.bincount(entries, trial.returns) / np.bincount(entries))])


def plot(history: Doubles, route: Any, learnt: Trial, random: Trial, path: str) -> None:
    figure = Figure(figsize=(12, 4), layout="constrained")
    curve, track = figure.subplots(1, 2, width_ratios=(2, 3))
    curve.plot(history, ".", color="silver")
    curve.plot(np.median(history, axis=1), label="median")
    curve.set(xlabel="generation", ylabel="discounted return")
    curve.legend()
    track.plot(*route.point(np.linspace(0, route.length, 400)).T, color="gainsboro", linewidth=9, zorder=0)
    dots = track.scatter(*learnt.paths[0, :, ::2].T, c=3.6 * learnt.speeds[0], s=4)
    track.plot(*random.paths[0, -1, ::2], "rx", label="where random actions end")
    track.set(xlabel="x (m)", ylabel="z (m)", aspect="equal")
    track.invert_yaxis()
    track.legend(loc="center")
    figure.colorbar(dots, label="the learnt driver's speed (km/h)")
    figure.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("picture", help="where to write the plot, such as lap.png")
    parser.add_argument("--vehicle", help="in place of the sample car")
    parser.add_argument("--map", help="in place of the sample circuit")
    parser.add_argument("--cars", type=int, default=32)
    parser.add_argument("--generations", type=int, default=11)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if given.cars < 2 or given.generations < 1 or given.seed < 0:
        parser.error("it needs two cars, a generation and a seed from 0 up")
    # The route tells a linear driver all that it can use, so it does without rays. If failure had a cost, the first
    # drivers could do no better than to stand still, and might never learn more.
    options = dict(vehicle=given.vehicle, map=given.map, rays=0, failure_cost=0, action_seconds=ACTION_SECONDS)
    try:
        cars = gymnasium.make_vec("rigsim/Circuit-v0", given.cars, workers=os.cpu_count() or 1, **options)
    except rigsim.Error as error:
        parser.exit(1, f"{error}\n")
    finalists, history = learn(cars, given.generations, given.seed)
    fresh = given.seed + given.generations  # the first seed that it has not learnt from
    driver = choose(cars, finalists, fresh, FIRST_STEPS + MORE_STEPS * given.generations)
    car, unseen = gymnasium.make_vec("rigsim/Circuit-v0", 1, **options), [fresh + FINAL_STARTS]
    learnt, random = (try_out(car, drivers, unseen, LAP_STEPS) for drivers in (driver[None], None))
    for name, trial in ("learnt", learnt), ("random", random):
        print(f"{name}: {'a lap in' if trial.finished[0] else 'no lap after'} {trial.steps[0] * ACTION_SECONDS:.1f} s")
    plot(history, car.unwrapped.circuit.route, learnt, random, given.picture)


if __name__ == "__main__":
    main()
