#!/usr/bin/env python3
"""Time rigsim/Circuit-v0 with 256 cars, 32 rays and 50 ms actions, on one worker and on two: circuit.py [STEPS].

It needs the installed package and Gymnasium. The cars follow the road, and restart at a steady rate. The share of
physics is by processor time; the speed-up is by the clock, and needs two idle cores.
"""
import sys
import time

import numpy as np

from rigsim.gym import FEATURES, CircuitVectorEnv

CARS, EPISODE_STEPS = 256, 256
STEER, PEDAL = 1.0, 0.6


def measure(workers: int, steps: int) -> tuple[float, float]:
    """Seconds a step by the clock, and the share of the processor's time that World.step takes."""
    cars = CircuitVectorEnv(CARS, rays=32, action_seconds=0.05, workers=workers)
    seen, _ = cars.reset(seed=0)
    step_world, physics = cars.circuit.world.step, 0.0

    def timed_step(count: int) -> None:
        nonlocal physics
        physics -= time.process_time()
        step_world(count)
        physics += time.process_time()

    setattr(cars.circuit.world, "step", timed_step)
    clock, processor = time.perf_counter(), time.process_time()
    for step in range(steps):
        cars._is_over[step % CARS::EPISODE_STEPS] = True
        seen, *_ = cars.step(np.column_stack([STEER * seen[:, FEATURES.index("bearing_20")], np.full(CARS, PEDAL)]))
    return (time.perf_counter() - clock) / steps, physics / (time.process_time() - processor)


def main() -> None:
    steps = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    results = {workers: measure(workers, steps) for workers in (1, 2)}
    for workers, (seconds, share) in results.items():
        print(f"workers={workers}: {CARS / seconds:.0f} actions a second, {share:.1%} of the time in physics")
    print(f"two workers are {results[1][0] / results[2][0]:.2f} times as fast as one")


if __name__ == "__main__":
    main()
