// rigsim: soft-body vehicle physics. This header brings in the whole API.
//
// Data moves one way through four stages, so that each can be used without the ones before it:
//
//   file --load--> description --compile--> rig --spawn--> actor in a world --step--> signals, events
//
// A description is editable and names no file format. A rig is immutable and shared by its actors.
// Units are SI, angles are radians, axes are right-handed and y is up, unless a comment says otherwise.
//
// A call that can fail returns a status and leaves everything as it was. The library has no global state
// and never prints or exits. Calls that take a const object may run on many threads at once; any other
// call needs that object to itself.
#ifndef RIGSIM_RIGSIM_H
#define RIGSIM_RIGSIM_H

#include "actor.h"
#include "aero.h"
#include "base.h"
#include "collision.h"
#include "description.h"
#include "events.h"
#include "fleet.h"
#include "hover.h"
#include "keys.h"
#include "load.h"
#include "machinery.h"
#include "powertrain.h"
#include "profile.h"
#include "report.h"
#include "rig.h"
#include "scenery.h"
#include "snapshot.h"
#include "structure.h"
#include "terrain.h"
#include "view.h"
#include "visuals.h"
#include "water.h"
#include "world.h"

#endif
