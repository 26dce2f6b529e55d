"""Compiled vehicles."""
from __future__ import annotations

import itertools
from ctypes import sizeof
from typing import Any

from . import _native as c
from . import constants
from ._convert import Item, item_of, written
from ._description import Description
from ._errors import Diagnostic, check, diagnose
from ._keys import find_key
from ._library import lib
from ._owner import Owner, Reference, expect
from ._records import Analysis


class Rig(Owner):
    """A description, checked and compiled. It never changes, so worlds share it. Its actors outlive its closing."""

    diagnostics: tuple[Diagnostic, ...] = ()  # the notes and warnings from compiling it
    mass: float  # kg
    node_count: int
    beam_count: int
    wheel_count: int
    triangle_count: int
    fingerprint: int  # the same for rigs that differ only in their numbers

    def __init__(self, description: Description) -> None:
        expect(description, Description)
        reference = Reference(c.rigsim_rig, lib.rigsim_rig_release)
        with description._locked() as desc:
            self.diagnostics = diagnose(lib.rigsim_rig_create, desc, None, reference.pointer)
        self._adopt(reference)

    def _adopt(self, reference: Reference) -> Rig:
        super().__init__(reference)
        info = c.rigsim_rig_info()
        check(lib.rigsim_rig_get_info(reference, info, sizeof(info)))
        self.mass, self.fingerprint = info.mass, info.fingerprint
        self.node_count, self.beam_count = info.node_count, info.beam_count
        self.wheel_count, self.triangle_count = info.wheel_count, info.triangle_count
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Rig, (self.description(),), {"diagnostics": self.diagnostics}

    def description(self) -> Description:
        """A copy of its description, with automatic values filled in."""
        rig = self._borrow()
        return Description.unpack(written(lib.rigsim_desc_pack, lib.rigsim_rig_desc(rig)))

    def key_count(self, name: str) -> int:
        """How many indices of a control or signal it has; 0 if it has no use for it."""
        return int(lib.rigsim_rig_key_count(self._borrow(), find_key(name).key))

    def commands(self) -> list[Item]:
        """Each pair of keys that moves something: its description, minus_key and plus_key."""
        rig, found, items = self._borrow(), c.rigsim_command_info(), []
        for n in itertools.count():
            if lib.rigsim_rig_command_at(rig, n, found, sizeof(found)) != constants.OK:
                break
            items.append(item_of(found))
        return items

    def find_hitch(self, trailer: Rig) -> Item | None:
        """Where it would tow that rig, with the fields of rigsim_hitch; None if they do not couple."""
        expect(trailer, Rig)
        found = c.rigsim_hitch()
        status = lib.rigsim_rig_find_hitch(self._borrow(), trailer._borrow(), found, sizeof(found))
        if status == constants.ERROR_NOT_FOUND:
            return None
        check(status)
        return item_of(found)

    def analyse(self) -> Analysis:
        """Predicts beams that will blow up and nodes that will fold."""
        found = c.rigsim_analysis()
        diagnostics = diagnose(lib.rigsim_rig_analyse, self._borrow(), found, sizeof(found))
        return Analysis(found.stiffness_ratio, found.unstable_beams, found.unbraced_nodes, diagnostics)
