"""Compiled vehicles."""
from __future__ import annotations

from ctypes import sizeof

from . import _native as c
from ._convert import written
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

    def description(self) -> Description:
        """A copy of its description, with automatic values filled in."""
        rig = self._borrow()
        return Description.unpack(written(lib.rigsim_desc_pack, lib.rigsim_rig_desc(rig)))

    def key_count(self, name: str) -> int:
        """How many indices of a control or signal it has; 0 if it has no use for it."""
        return int(lib.rigsim_rig_key_count(self._borrow(), find_key(name).key))

    def analyse(self) -> Analysis:
        """Predicts beams that will blow up and nodes that will fold."""
        found = c.rigsim_analysis()
        diagnostics = diagnose(lib.rigsim_rig_analyse, self._borrow(), found, sizeof(found))
        return Analysis(found.stiffness_ratio, found.unstable_beams, found.unbraced_nodes, diagnostics)
