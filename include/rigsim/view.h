// What a renderer needs of an actor: smooth positions, panels, the places of its fittings, and skinned
// meshes.
//
// These calls show the actor between its last two steps, by the time that rigsim_world_advance has left over.
// So they all agree, run exactly one step behind the host's clock, and are smooth in slow motion too.
// `transform`, `stride` and `capacity` are as for rigsim_actor_read_positions. Normals are right under any
// transform that turns, mirrors, moves or scales evenly; one that mirrors also reverses the winding of
// triangles. Each call fails with CAPACITY if there is room for fewer than all.
#ifndef RIGSIM_VIEW_H
#define RIGSIM_VIEW_H

#include "keys.h"

// A rig has these if it has flares, props or emitters. They are switches, and none affects the motion.
enum {
    RIGSIM_CONTROL_LOW_BEAMS = 0x180,
    RIGSIM_CONTROL_HIGH_BEAMS = 0x181,
    RIGSIM_CONTROL_FOG_LIGHTS = 0x182,
    RIGSIM_CONTROL_SIDE_LIGHTS = 0x183,
    RIGSIM_CONTROL_BEACONS = 0x184,
    RIGSIM_CONTROL_INDICATOR = 0x185, // on change: -1 left, 1 right; it cancels itself after the turn
    RIGSIM_CONTROL_HAZARD_LIGHTS = 0x186,
    RIGSIM_CONTROL_LIGHT_SWITCH = 0x187, // `index` is a flare's `number`, 1 to 10
    RIGSIM_CONTROL_EMITTERS = 0x188,     // those that are RIGSIM_EMITTER_SWITCHED
    RIGSIM_CONTROL_PROP_INPUT = 0x189,   // 1 while the `input` of prop animation `index` is held
};

enum {
    RIGSIM_SIGNAL_INDICATING = 0x1180, // -1 left, 1 right, and 0 when off or cancelled
};

// Three floats for each node.
RIGSIM_API rigsim_status rigsim_actor_read_smooth_positions(const rigsim_world *world, rigsim_actor actor,
                                                            const double *transform, void *out,
                                                            uint32_t stride, uint32_t capacity);

typedef struct rigsim_vertex {
    float position[3]; // m
    float normal[3];   // of unit length, or zero where the surface has no area
    float texture[2];  // u, v
} rigsim_vertex;

// Three rigsim_vertex for each row of RIGSIM_TABLE_PANELS; `capacity` counts vertices. It also reads `out`.
RIGSIM_API rigsim_status rigsim_actor_read_panels(const rigsim_world *world, rigsim_actor actor,
                                                  const double *transform, void *out, uint32_t stride,
                                                  uint32_t capacity);

// What can be placed: one for each row of the table of that name. The level is 1 unless it says otherwise.
enum {
    RIGSIM_PLACE_WHEELS = 0,          // mid axle; x towards axle_b, and y towards the first node of the ring
    RIGSIM_PLACE_PROPS = 1,           // as animated; the level of one that is a light is its switch
    RIGSIM_PLACE_STEERING_WHEELS = 2, // one for each prop; the level is 0 unless that is a dashboard
    RIGSIM_PLACE_FLARES = 3,          // shining along -y; the level is the brightness
    RIGSIM_PLACE_CAMERAS = 4,         // at the first node, looking along -z with y up
    RIGSIM_PLACE_VIDEO_CAMERAS = 5,   // as a prop; aiming a tracking one is left to the host
    RIGSIM_PLACE_SOUNDS = 6,          // with the world's axes
    RIGSIM_PLACE_EMITTERS = 7,        // blowing along y; the level is how much
    RIGSIM_PLACE_AIRBRAKES = 8,       // at the hinge, which is x; the panel runs along z
    RIGSIM_PLACE_BODY = 9,  // just one: the description's origin and axes, as they best fit the nodes
    RIGSIM_PLACE_RIMS = 10, // one for each wheel look: its wheel's, but in the axes of its rim's mesh
    // Add this to a kind if the mesh has been converted by `transform` too (less its translation), as an
    // engine's importer does. The matrix then only turns and moves, even if the transform mirrors or scales.
    RIGSIM_PLACE_HOST_AXES = 1 << 16,
};

typedef struct rigsim_placement {
    float matrix[12]; // 3 x 4, row by row, from the thing's own axes to the host's
    float level;      // 0 to 1; it is 0, and the axes are the world's, while its nodes lie on one line
} rigsim_placement;

// How many things of one kind a rig has; none of an unknown kind.
RIGSIM_API uint32_t rigsim_rig_placement_count(const rigsim_rig *rig, uint32_t kind);

// Copies the placement of each thing of one kind, RIGSIM_PLACE_*.
RIGSIM_API rigsim_status rigsim_actor_read_placements(const rigsim_world *world, rigsim_actor actor,
                                                      uint32_t kind, const double *transform,
                                                      rigsim_placement *placements, uint32_t element_size,
                                                      uint32_t capacity);

// A mesh of the host's, bound to the nodes of a rig. It never changes, and serves every actor of that rig.
typedef struct rigsim_skin rigsim_skin;

enum {
    RIGSIM_SKIN_BODY = 0,     // the mesh is in the description's axes, and follows the nearest of all nodes
    RIGSIM_SKIN_FLEXBODY = 1, // it is that of flexbody `row`
    RIGSIM_SKIN_TYRE = 2,     // it is in the axes of wheel `row`, and follows that wheel's nodes.
    // The tyre mesh of a wheel look has its axle along z: its (x, y, z) is the wheel's (z, -x, -y).
};

typedef struct rigsim_skin_options {
    uint32_t size;
    uint32_t kind;         // RIGSIM_SKIN_*
    uint32_t row;          // as `kind` says
    uint32_t vertex_count; // at most RIGSIM_MAX_ROWS
    uint32_t stride;       // bytes from one position or normal to the next; 0 for packed
    uint32_t reserved;
    const void *positions;      // three floats each, within 1000 km of 0
    const void *normals;        // the same, or NULL
    const double *transform;    // from the host's coordinates to the mesh's, or NULL
    rigsim_allocator allocator; // of the skin
} rigsim_skin_options;

RIGSIM_API void rigsim_skin_options_init(rigsim_skin_options *options, uint32_t size);

// Binds each vertex to three nodes, in a time that grows with vertices times followed nodes. The caller owns
// *skin, which holds a reference to the rig. Fails with UNSUPPORTED if all the rig's nodes lie on one line,
// or with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_skin_create(rigsim_rig *rig, const rigsim_skin_options *options,
                                            rigsim_skin **skin);

// NULL is allowed.
RIGSIM_API void rigsim_skin_destroy(rigsim_skin *skin);

// Writes three floats of position and, unless `normals` is NULL, of normal for each vertex. The two may be
// interleaved. Fails with ARGUMENT if the skin is of another rig.
RIGSIM_API rigsim_status rigsim_actor_read_skin(const rigsim_world *world, rigsim_actor actor,
                                                const rigsim_skin *skin, const double *transform,
                                                void *positions, void *normals, uint32_t stride,
                                                uint32_t capacity);

// For skinning in a shader. With the nodes at Q0, Q1 and Q2, let M have the columns Q1 - Q0, Q2 - Q0 and
// their unit cross product. The vertex is at Q0 + M position, and its normal is unit(M normal).
typedef struct rigsim_skin_binding {
    uint32_t nodes[3];
    float position[3], normal[3];
} rigsim_skin_binding;

// Copies the binding of each vertex.
RIGSIM_API rigsim_status rigsim_skin_read_bindings(const rigsim_skin *skin, rigsim_skin_binding *bindings,
                                                   uint32_t element_size, uint32_t capacity);

#endif
