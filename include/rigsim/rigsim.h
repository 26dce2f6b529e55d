// rigsim: soft-body vehicle physics. This header brings in the whole API.
//
// Data moves one way through four stages, so that each can be used without the ones before it:
//
//   file --load--> description --compile--> rig --spawn--> actor in a world --step--> signals, events
//
// A description is editable and names no file format. A rig is immutable and shared by its actors.
//
// For a first game, read load.h, rig.h, world.h, actor.h and keys.h; then terrain.h and map.h for a map,
// model.h to draw, driving.h for traffic, and collision.h, events.h and damage.h for crashes.
//
// These rules hold everywhere, unless a comment says otherwise:
//
// Units     They are SI, with angles in radians. Axes are right-handed, y is up, and a vehicle's nose is
//           towards -x. A number without a unit is a pure one. A field's comment ends with its default, if
//           that is not 0.
// Errors    A call that can fail returns a status, and leaves everything as it was. Any of them can fail with
//           ARGUMENT, and any that takes a handle with STALE_HANDLE; its comment names the other ways. The
//           library never prints, aborts or exits.
// Owners    What a call is given is copied or read before it returns. The exceptions are the functions and
//           user pointers of allocators and other callbacks, which must outlive the objects that have them.
//           What a call "lends" is not to be freed.
// Threads   There is no global state. Calls that take a const object may run on many threads at once; any
//           other call needs that object to itself. Rigs and geometries never change, so all calls on them
//           are safe on any thread. Their allocator is called by whichever thread releases them last.
// Structs   `size` is sizeof the caller's struct, and `element_size` that of each in an array. A struct
//           that travels with its size may gain fields at its end, and the others never change. Leave fields
//           named `reserved` and flags that have no name at 0.
// Numbers   Later releases add statuses, keys, events and tables, so expect some that you do not know.
#ifndef RIGSIM_RIGSIM_H
#define RIGSIM_RIGSIM_H

#include "actor.h"
#include "aero.h"
#include "base.h"
#include "brakes.h"
#include "collision.h"
#include "damage.h"
#include "description.h"
#include "driving.h"
#include "events.h"
#include "fleet.h"
#include "hover.h"
#include "keys.h"
#include "load.h"
#include "machinery.h"
#include "map.h"
#include "model.h"
#include "network.h"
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
