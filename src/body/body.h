// The body's own stages: nodes, wheels, every beam law, and damage.
#ifndef RS_BODY_BODY_H
#define RS_BODY_BODY_H

#include "actor/pose.h"

extern const rs_family rs_body_family, rs_structure_family, rs_bars_family, rs_latches_family,
    rs_tuning_family, rs_damage_family;

// Moves every node by the force on it, and starts the next force from gravity and air drag. False if a node
// has run away.
RS_DECLARE_KERNEL(bool, rs_move_nodes, (rs_actor * actor));

// Moves every node at its own velocity, with the same bits however the steps are divided.
RS_DECLARE_KERNEL(void, rs_glide_nodes, (rs_actor * actor, uint32_t steps));

// Sets the actor's bounds, velocities and centre.
RS_DECLARE_KERNEL(void, rs_measure_nodes, (rs_actor * actor));

// Stops what is too slow to matter, before it decays into denormals.
RS_DECLARE_KERNEL(void, rs_snap_velocities, (rs_actor * actor));

// Applies each wheel's torque and its reaction, and measures its speed.
RS_DECLARE_KERNEL(void, rs_turn_wheels, (rs_actor * actor));

// Adds every beam's force. True if some were marked as overloaded.
RS_DECLARE_KERNEL(bool, rs_push_beams, (rs_actor * actor));

// Yields and breaks the marked beams, in the description's order.
void rs_settle_overloads(rs_actor *actor);

// For an actor with a structure: members, torsion bars and enclosed gas. Their step follows the beams'.
void rs_structure_tick(rs_actor *actor);
void rs_structure_step(rs_actor *actor);

// Tears the faces and breaks the bars and latches that newly broken beams take with them.
void rs_follow_breaks(rs_actor *actor);

// After all other forces but contact, since a latch cancels them.
void rs_latches_hold(rs_actor *actor);

// Holds back a large rise of the spring scale that has just been put in force.
void rs_ease_springs(rs_actor *actor);

// Gives the suspension's beams the rates that the scale controls ask for.
void rs_scale_suspension(rs_actor *actor);

// Keeps it stable at those rates. It needs the whole force on each node, so it follows even contact.
void rs_steady_suspension(rs_actor *actor);

// Finds the parts that have come off. The tick also slows them, and retires those that have left the world.
void rs_find_debris(rs_actor *actor);
void rs_debris_tick(rs_actor *actor);

// Retires the loose parts that have run away. False if the body has, too.
bool rs_retire_runaways(rs_actor *actor);

void rs_debris_transfer(rs_actor *actor, rs_archive *archive);

// Given the measures of all nodes, sets those of the body alone.
void rs_measure_body(rs_actor *actor);

// Stops an actor whose nodes have run away, leaves it finite and tells the host.
void rs_blow_up(rs_actor *actor);

// Adds the host's forces.
void rs_apply_loads(rs_actor *actor);

// Sets each node's mass and mobility, from the payload, the pins and the mode.
void rs_weigh_nodes(rs_actor *actor);

// Puts the requested controls in force. First in a tick.
void rs_latch_controls(rs_actor *actor);

// Acts on the body's controls, updates what it senses, and keeps its origin near.
void rs_body_tick(rs_actor *actor);

// Tells every family that the host has moved nodes.
void rs_actor_moved(rs_actor *actor);

// Parts of rs_body_family.
extern const rigsim_key_info rs_body_keys[];
#define RS_BODY_KEY_COUNT 27
uint32_t rs_body_count_key(const rigsim_rig *rig, uint32_t key);
double rs_body_signal(const rs_actor *actor, uint32_t key, uint32_t index);
void rs_body_transfer(rs_actor *actor, rs_archive *archive);

#endif
