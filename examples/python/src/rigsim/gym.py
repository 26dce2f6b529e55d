"""Gymnasium's view of a circuit. Importing this registers rigsim/Circuit-v0, for `make` and `make_vec`."""
from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike

from ._circuit import FEATURES, LIMIT, Circuit, Flags, Outcome
from ._convert import Doubles, Floats, array, unsigned
from ._errors import ArgumentError
from ._route import Route

__all__ = ["CircuitEnv", "CircuitVectorEnv", "FEATURES", "Route"]

EPISODE_STEPS = 2400
Info = dict[str, Any]


def spaces_of(circuit: Circuit) -> tuple[Any, Any]:
    """Of one car's observations, and of its actions."""
    is_feature = np.arange(circuit.observation_size) < len(FEATURES)
    low, high = (np.where(is_feature, *limits).astype(np.float32) for limits in ((-LIMIT, 0), (LIMIT, 1)))
    return gymnasium.spaces.Box(low, high), gymnasium.spaces.Box(-1, 1, (2,), np.float32)


def refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise ArgumentError("this environment has no render modes")


class CircuitEnv(gymnasium.Env):
    """One car. `reset` takes the option "start", in metres along the route."""

    metadata: Info = {"render_modes": []}

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        refuse_rendering(render_mode)
        self.circuit = Circuit(1, **options)
        self.observation_space, self.action_space = spaces_of(self.circuit)
        self._has_started = False

    @staticmethod
    def _info(outcome: Outcome) -> Info:
        return {name: rows[0] if rows.ndim > 1 else rows[0].item() for name, rows in outcome.info.items()}

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        super().reset(seed=seed)
        self.circuit.reset(np.ones(1, bool), [self.np_random], (options or {}).get("start"))
        self._has_started = True
        outcome = self.circuit.look(np.zeros(1, bool))
        return outcome.observations[0], self._info(outcome)

    def step(self, action: ArrayLike) -> tuple[Floats, float, bool, bool, Info]:
        if not self._has_started:
            raise gymnasium.error.ResetNeeded("call reset before step")
        self.circuit.drive(array(action, "the action", np.float64, 2)[None])
        outcome = self.circuit.look(np.ones(1, bool))
        return outcome.observations[0], float(outcome.rewards[0]), bool(outcome.ended[0]), False, self._info(outcome)

    def close(self) -> None:
        self.circuit.world.close()


class CircuitVectorEnv(VectorEnv):
    """Many cars in one world, unseen by each other. Car i with seed s + i has the episodes that it would have alone.

    The step after a car's last one resets it. `reset` takes the options "start" and "reset_mask".
    """

    metadata: Info = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, max_episode_steps: int | None = EPISODE_STEPS,
                 render_mode: str | None = None, **options: Any) -> None:
        refuse_rendering(render_mode)
        self._limit = np.inf if max_episode_steps is None else unsigned(max_episode_steps, "max_episode_steps")
        self.circuit, self.num_envs = Circuit(num_envs, **options), num_envs
        self.single_observation_space, self.single_action_space = spaces_of(self.circuit)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._generators = [seeding.np_random()[0] for _ in range(num_envs)]
        self._ages = np.zeros(num_envs, int)
        self._is_over, self._has_started = np.zeros((2, num_envs), bool)

    def _info(self, outcome: Outcome) -> Info:
        return outcome.info | {f"_{name}": np.ones(self.num_envs, bool) for name in outcome.info}

    def _restart(self, mask: Flags, start: float | None = None) -> None:
        self.circuit.reset(mask, self._generators, start)
        self._ages[mask], self._is_over[mask], self._has_started[mask] = 0, False, True

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: Info | None = None) -> tuple[Floats, Info]:
        options = options or {}
        mask = array(options.get("reset_mask", [True] * self.num_envs), "reset_mask", bool, self.num_envs)
        if isinstance(seed, (int, np.integer)):
            seed = range(seed, seed + self.num_envs)
        if seed is not None and len(seed) != self.num_envs:
            raise ArgumentError(f"give one seed or {self.num_envs}, not {len(seed)}")
        for car, own in enumerate(() if seed is None else seed):
            if mask[car] and own is not None:
                self._generators[car] = seeding.np_random(unsigned(own, "a seed", 128))[0]
        self._restart(mask, options.get("start"))
        outcome = self.circuit.look(np.zeros(self.num_envs, bool))
        return outcome.observations, self._info(outcome)

    def step(self, actions: ArrayLike) -> tuple[Floats, Doubles, Flags, Flags, Info]:
        if not self._has_started.all():
            raise gymnasium.error.ResetNeeded("call reset before step")
        self.circuit.drive(actions)
        moved = ~self._is_over
        self._ages += 1
        if not moved.all():
            self._restart(~moved)
        outcome = self.circuit.look(moved)
        truncated = self._ages >= self._limit
        self._is_over = outcome.ended | truncated
        return outcome.observations, outcome.rewards, outcome.ended, truncated, self._info(outcome)

    def close_extras(self, **options: Any) -> None:
        self.circuit.world.close()


gymnasium.register("rigsim/Circuit-v0", entry_point="rigsim.gym:CircuitEnv",
                   vector_entry_point="rigsim.gym:CircuitVectorEnv", max_episode_steps=EPISODE_STEPS)
