"""What rays and overlaps share."""
from . import _native as c
from . import constants
from ._convert import flags_of, options
from ._library import lib


def target_flags(actors: bool, colliders: bool) -> int:
    return flags_of((not actors, constants.RAY_NO_ACTORS), (not colliders, constants.RAY_NO_COLLIDERS))


def ray_options(actors: bool, colliders: bool, **values: object) -> c.rigsim_ray:
    return options(c.rigsim_ray, lib.rigsim_ray_init, flags=target_flags(actors, colliders), **values)
