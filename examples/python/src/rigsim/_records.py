"""Plain values that go into calls and come out of them. The C structs of like names say more of each field."""
from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ._convert import Doubles
from ._errors import Diagnostic

if TYPE_CHECKING:
    from ._actor import Actor
    from ._collider import Collider


@dataclass(frozen=True)
class Analysis:
    stiffness_ratio: float  # above 1, the fastest vibration grows by itself
    unstable_beams: int
    unbraced_nodes: int
    diagnostics: tuple[Diagnostic, ...]


@dataclass(frozen=True, eq=False)
class ActorState:
    position: Doubles          # m: the centre of mass
    rotation: Doubles
    velocity: Doubles          # m/s
    angular_velocity: Doubles  # rad/s, in the world's axes
    origin: Doubles            # m: where the description's origin has been carried to
    bounds_min: Doubles        # m
    bounds_max: Doubles
    mode: str                  # as Actor.set_mode takes it
    asleep: bool
    blown_up: bool


@dataclass(frozen=True, eq=False)
class ColliderState:
    position: Doubles          # m
    rotation: Doubles
    velocity: Doubles          # m/s
    angular_velocity: Doubles  # rad/s


@dataclass(frozen=True, eq=False)
class Event:
    kind: str  # such as "beam_break", for RIGSIM_EVENT_BEAM_BREAK, whose comment says what the numbers hold
    step: int
    actor: Actor
    other: Actor | Collider | None  # None also for one that has been removed since
    position: Doubles  # m
    index: int
    other_index: int
    surface: int
    value: float
    speed: float       # m/s


@dataclass(frozen=True, eq=False)
class RayHit:
    target: Actor | Collider
    distance: float    # m
    position: Doubles  # m
    normal: Doubles    # facing the ray
    surface: int
    index: int         # the triangle or cell; otherwise constants.NONE


@dataclass(frozen=True, eq=False)
class AirSample:
    velocity: Doubles  # m/s
    density: float     # kg/m^3


@dataclass(frozen=True, eq=False)
class WaterSample:
    height: float      # m: world y of the surface
    velocity: Doubles  # m/s


@dataclass(frozen=True)
class WaveTrain:
    wavelength: float     # m
    gain: float           # its amplitude is this times the sea state...
    max_amplitude: float  # ...up to this, in m
    direction: float      # rad: where it comes from, 0 being +z and a quarter turn +x


@dataclass(frozen=True)
class Updraught:
    x: float             # m: its axis
    z: float
    top: float           # m: the world y at which it ends
    inner_radius: float  # m at full speed
    outer_radius: float  # m at which it has faded to nothing
    speed: float         # m/s


@dataclass(frozen=True, eq=False)
class Contact:
    actor: Actor
    other: Actor | Collider | None
    position: Doubles  # m
    normal: Doubles    # the way that `actor` is pushed
    depth: float       # m


@dataclass(frozen=True)
class Link:
    kind: str  # "hook", "tie", "rope" or "slide_node"
    other: Actor
    row: int   # in that kind's table
    node: int
    other_node: int
