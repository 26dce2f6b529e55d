// Actors: rigs alive in a world.
//
// An actor is a handle with a generation, so using one that is gone gives RIGSIM_ERROR_STALE_HANDLE. Nodes
// and beams have the description's numbers. Changes made here act at once.
#ifndef RIGSIM_ACTOR_H
#define RIGSIM_ACTOR_H

#include "rig.h"
#include "world.h"

typedef uint64_t rigsim_actor; // never 0

enum {
    // The description's origin goes exactly to `position`. Without this, the actor is then raised or lowered
    // until its lowest RIGSIM_NODE_TOUCHES_GROUND (or node, if it has none) is level with `position`.
    RIGSIM_SPAWN_EXACT = 1 << 0,
    // It is stood on the colliders at `position`: lifted out of them or lowered up to 10 km, and leant with
    // their slope by up to 45 degrees. Where there are none, this has no effect. A mesh has no inside, so
    // start above one. If a wall or a post would be within it, it takes the nearest free place instead.
    RIGSIM_SPAWN_ON_GROUND = 1 << 1,
};

// Places the description's origin and axes in the world. Unturned, a vehicle faces -x, which is a
// RIGSIM_SIGNAL_HEADING of minus a quarter turn.
typedef struct rigsim_spawn_options {
    uint32_t size;
    uint32_t flags;             // RIGSIM_SPAWN_*
    double position[3];         // m, within 1e9 of 0
    double rotation[4];         // a quaternion x, y, z, w, of any length but 0
    double velocity[3];         // m/s, up to 3000 along each axis
    double angular_velocity[3]; // rad/s about the centre of mass, up to 1000
    uint64_t seed;              // for turbulence and backfires
    uint64_t user;              // the host's own value, which events and ray hits carry
} rigsim_spawn_options;

enum {
    RIGSIM_MODE_DYNAMIC = 0,
    RIGSIM_MODE_KINEMATIC = 1, // keeps its shape and velocity, and moves on whatever it meets
    RIGSIM_MODE_DISABLED = 2,  // frozen, and met by nothing
};

enum {
    RIGSIM_ACTOR_ASLEEP = 1 << 0,
    RIGSIM_ACTOR_BLOWN_UP = 1 << 1, // stopped until it is reset or repaired
};

// Parts that have come off do not count.
typedef struct rigsim_actor_state {
    double position[3];                  // m: the centre of mass
    double rotation[4];                  // a quaternion x, y, z, w: how the description's axes have turned
    double velocity[3];                  // m/s, of the centre of mass
    double angular_velocity[3];          // rad/s, in the world's axes
    double origin[3];                    // m: where the description's origin has been carried to
    double bounds_min[3], bounds_max[3]; // m, of the nodes
    uint64_t user;                       // as it was spawned with
    uint32_t mode;                       // RIGSIM_MODE_*
    uint32_t flags;                      // RIGSIM_ACTOR_*
} rigsim_actor_state;

typedef struct rigsim_node_state {
    double position[3]; // m
    double velocity[3]; // m/s
    double mass;        // kg
} rigsim_node_state;

enum {
    RIGSIM_BEAM_STATE_BROKEN = 1 << 0,
    RIGSIM_BEAM_STATE_IDLE = 1 << 1, // not between its own two nodes at present
    RIGSIM_BEAM_STATE_BENT = 1 << 2, // it has yielded
};

typedef struct rigsim_beam_state {
    uint32_t flags;    // RIGSIM_BEAM_STATE_*
    float stress;      // N in the last step, positive in compression
    float rest_length; // m
    float strength;    // N left
} rigsim_beam_state;

RIGSIM_API void rigsim_spawn_options_init(rigsim_spawn_options *options, uint32_t size);

// Adds an actor, awake and with every control at its initial value. It holds a reference to the rig. Can fail
// with MEMORY, or with LIMIT past four million actors.
RIGSIM_API rigsim_status rigsim_actor_spawn(rigsim_world *world, rigsim_rig *rig,
                                            const rigsim_spawn_options *options, rigsim_actor *actor);

// Releases its links, and discards its events that have not been drained.
RIGSIM_API rigsim_status rigsim_actor_destroy(rigsim_world *world, rigsim_actor actor);

// Makes it as a fresh spawn with these options would be, or if NULL at the place of its spawn or last
// reset. It keeps its handle and `user`.
RIGSIM_API rigsim_status rigsim_actor_reset(rigsim_world *world, rigsim_actor actor,
                                            const rigsim_spawn_options *options);

// Mends it where it stands: upright, at rest, on its heading, and clear of the ground and of walls. Its
// controls and mode are kept; its loads and links end.
RIGSIM_API rigsim_status rigsim_actor_repair(rigsim_world *world, rigsim_actor actor);

// Moves it rigidly to a pose and a velocity, with its damage. Its wheels keep their spin, unless its road
// speed changes: then they, its gear and its engine's speed are made to suit. It ignores `seed` and `user`.
RIGSIM_API rigsim_status rigsim_actor_teleport(rigsim_world *world, rigsim_actor actor,
                                               const rigsim_spawn_options *options);

// `mode` is a RIGSIM_MODE_*.
RIGSIM_API rigsim_status rigsim_actor_set_mode(rigsim_world *world, rigsim_actor actor, uint32_t mode);

// Writes up to `capacity` handles, and sets *count to the number that the world has.
RIGSIM_API rigsim_status rigsim_world_list_actors(const rigsim_world *world, rigsim_actor *actors,
                                                  uint32_t capacity, uint32_t *count);

// Lends the actor's rig. Retain it to keep it longer than the actor.
RIGSIM_API rigsim_status rigsim_actor_get_rig(const rigsim_world *world, rigsim_actor actor,
                                              rigsim_rig **rig);

// The actor as one body, after the last step. It takes a pass over the nodes. To draw it, see view.h.
RIGSIM_API rigsim_status rigsim_actor_get_state(const rigsim_world *world, rigsim_actor actor,
                                                rigsim_actor_state *state, uint32_t size);

// One node, in doubles and in the world's coordinates.
RIGSIM_API rigsim_status rigsim_actor_get_node(const rigsim_world *world, rigsim_actor actor, uint32_t node,
                                               rigsim_node_state *state, uint32_t size);

// As rigsim_world_hash, to find which actor has gone astray.
RIGSIM_API rigsim_status rigsim_actor_hash(const rigsim_world *world, rigsim_actor actor, uint64_t *hash);

// These copy three floats for each node, `stride` bytes apart (0 for packed). They fail with CAPACITY if
// there is room for fewer than all nodes. `transform` is NULL or a 3 x 4 matrix, row by row, that takes the
// library's coordinates to the host's; it is applied in doubles, so it can also bring a far actor near.
RIGSIM_API rigsim_status rigsim_actor_read_positions(const rigsim_world *world, rigsim_actor actor,
                                                     const double *transform, void *out, uint32_t stride,
                                                     uint32_t capacity);
RIGSIM_API rigsim_status rigsim_actor_read_velocities(const rigsim_world *world, rigsim_actor actor,
                                                      const double *transform, void *out, uint32_t stride,
                                                      uint32_t capacity);

// The reverse, for all `count` nodes; `transform` takes the host's coordinates to the library's.
RIGSIM_API rigsim_status rigsim_actor_write_positions(rigsim_world *world, rigsim_actor actor,
                                                      const double *transform, const void *in,
                                                      uint32_t stride, uint32_t count);
RIGSIM_API rigsim_status rigsim_actor_write_velocities(rigsim_world *world, rigsim_actor actor,
                                                       const double *transform, const void *in,
                                                       uint32_t stride, uint32_t count);

// Copies the state of each beam. Fails with CAPACITY if there is room for fewer than all.
RIGSIM_API rigsim_status rigsim_actor_read_beams(const rigsim_world *world, rigsim_actor actor,
                                                 rigsim_beam_state *states, uint32_t element_size,
                                                 uint32_t capacity);

// What a host can do to a node, or with RIGSIM_NONE to the whole actor, shared out by mass.
enum {
    RIGSIM_NODE_LOAD_NONE = 0,  // ends what was set on the node
    RIGSIM_NODE_LOAD_FORCE = 1, // `vector` is a steady force, in N
    RIGSIM_NODE_LOAD_PULL =
        2, // a spring draws the node to the point `vector`, as a mouse does; not RIGSIM_NONE
    RIGSIM_NODE_LOAD_PIN = 3, // the node is held at the point `vector`; not RIGSIM_NONE
};

#define RIGSIM_MAX_NODE_LOADS 16 // nodes of one actor; past it, RIGSIM_ERROR_LIMIT

// Sets a load that lasts until it is replaced or the actor is reset. `vector` is in the world's coordinates,
// and may be NULL with NONE.
RIGSIM_API rigsim_status rigsim_actor_set_node_load(rigsim_world *world, rigsim_actor actor, uint32_t node,
                                                    uint32_t load, const double vector[3]);

// Changes the momentum of a node, or with RIGSIM_NONE of the whole actor, by `impulse` N s in the world's
// axes.
RIGSIM_API rigsim_status rigsim_actor_apply_impulse(rigsim_world *world, rigsim_actor actor, uint32_t node,
                                                    const double impulse[3]);

#endif
