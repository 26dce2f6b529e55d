"""Soft-body vehicle physics.

    file --load--> Description --> Rig --World.spawn--> Actor

Units are SI, angles are radians and y is up. Rotations are quaternions x, y, z, w. Arrays that come out are
copies. Any thread may use any object: calls on one world take turns, and different worlds run in parallel.
"""
from . import constants
from ._actor import Actor
from ._collider import Collider, Geometry
from ._convert import Item
from ._description import Description, load
from ._errors import (
    ArgumentError, Diagnostic, Error, InputError, LimitError, NotFoundError, OutOfMemoryError, StaleHandleError,
    UnsupportedError,
)
from ._files import find_contents
from ._fleet import Fleet
from ._keys import KeyInfo, keys
from ._library import lib as _lib
from ._map import Map
from ._model import Model, Skin
from ._records import (
    ActorState, AirSample, Analysis, ColliderState, Contact, Event, Link, RayHit, Updraught, WaterSample, WaveTrain,
)
from ._rig import Rig
from ._scenery import Scenery, Site
from ._world import World, backends, rotation_from_yaw

__version__: str = _lib.rigsim_version().decode()

# Libraries with the same revision give the same bits from the same inputs.
SIMULATION_REVISION: int = _lib.rigsim_simulation_revision()

__all__ = [
    "Actor", "ActorState", "AirSample", "Analysis", "ArgumentError", "Collider", "ColliderState", "Contact",
    "Description", "Diagnostic", "Error", "Event", "Fleet", "Geometry", "InputError", "Item", "KeyInfo", "LimitError",
    "Link", "Map", "Model", "NotFoundError", "OutOfMemoryError", "RayHit", "Rig", "SIMULATION_REVISION", "Scenery",
    "Site", "Skin", "StaleHandleError", "UnsupportedError", "Updraught", "WaterSample", "WaveTrain", "World",
    "backends", "constants", "find_contents", "keys", "load", "rotation_from_yaw",
]
