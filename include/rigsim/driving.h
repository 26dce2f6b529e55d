// Traffic: driving a vehicle towards a point, and hitching a trailer to it.
#ifndef RIGSIM_DRIVING_H
#define RIGSIM_DRIVING_H

#include "machinery.h"

// Sets the controls as a driver would who is heading for `point`, at `speed` m/s. Call it at least ten times
// a second. The point's height does not count. The driver goes more slowly where the turn needs that, and
// neither stops at the point nor avoids anything. A speed of 0 stops and holds, and one below 0 reverses. To
// follow a road (map.h), aim at the first of its points that is over 4 m and 0.4 s of travel ahead.
//
// It writes STEER, THROTTLE, BRAKE, PARKING_BRAKE, ENGINE, STARTER and SELECTOR, and returns STEERING_MODE,
// GEARBOX_MODE and ARCADE to 0. It keeps nothing else, so the host may overrule any of them after it. Fails
// with UNSUPPORTED unless the rig has wheels at both ends and on both sides: it cannot balance a two-wheeler.
RIGSIM_API rigsim_status rigsim_actor_drive_towards(rigsim_world *world, rigsim_actor actor,
                                                    const double point[3], double speed);

enum {
    RIGSIM_HITCH_TRAILER_HOOKS = 1 << 0, // the hook is the trailer's, and catches the tractor's node
};

// Where two rigs couple.
typedef struct rigsim_hitch {
    uint32_t node;  // the tractor's: its tow hook, ball or fifth wheel
    uint32_t eye;   // the trailer's node: its eye or kingpin
    uint32_t hook;  // the row of RIGSIM_TABLE_HOOKS that joins them
    uint32_t flags; // RIGSIM_HITCH_*
} rigsim_hitch;

// Finds a hook of either rig, and a node of the other that it may catch. Where lock groups leave a choice, it
// goes by their shapes. It does not ask whether the tractor can bear the load. Fails with NOT_FOUND if they
// do not couple.
RIGSIM_API rigsim_status rigsim_rig_find_hitch(const rigsim_rig *tractor, const rigsim_rig *trailer,
                                               rigsim_hitch *hitch, uint32_t size);

// Teleports a trailer to straight behind a tractor, on its wheels and at the tractor's speed, and locks their
// hitch. So spawn the trailer anywhere, and then call this. Fails with NOT_FOUND if they do not couple, the
// hook is broken, or either is disabled or blown up.
//
// The trailer's legs then rise at their own pace, which takes some seconds, unless one of their keys is
// pressed. Legs are the commands that reach steeply down to near the ground. Any others are the host's to
// work, as is lowering them: see rigsim_rig_command_at and RIGSIM_CONTROL_COMMAND.
RIGSIM_API rigsim_status rigsim_actor_couple(rigsim_world *world, rigsim_actor tractor, rigsim_actor trailer);

// As rigsim_actor_list_links, for the links by which other actors hold this one. In each, `other` is the
// holder and `row` is the holder's, while `node` is this actor's.
RIGSIM_API rigsim_status rigsim_actor_list_holders(const rigsim_world *world, rigsim_actor actor,
                                                   rigsim_link *links, uint32_t element_size,
                                                   uint32_t capacity, uint32_t *count);

#endif
