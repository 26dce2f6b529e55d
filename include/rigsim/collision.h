// Contact: the surfaces and colliders that nodes meet, what comes of it, and queries.
//
// Nodes, which have no radius, meet colliders. Every rig also has a skin of faces and edges: its own
// triangles, and cover generated over its beams and tyres. Other actors, rays, and the edges and corners of
// colliders meet that. A collider is a handle with a generation. Changes act at once, and wake the actors
// that they concern. The order in which colliders were added changes no result, except among planes, among
// those with mass, and among solids of the same place and size.
#ifndef RIGSIM_COLLISION_H
#define RIGSIM_COLLISION_H

#include "keys.h"

// Each actor and collider is in some of 16 layers, given as bits (0 stands for 1, the first layer). Two
// things meet unless either ignores a layer that the other is in.
#define RIGSIM_ALL_LAYERS 0xffffu

enum {
    RIGSIM_CONTROL_COLLISION_LAYERS = 0x140,
    RIGSIM_CONTROL_IGNORED_LAYERS = 0x141,
    RIGSIM_CONTROL_CONTACT_EVENTS = 0x142, // 1 raises RIGSIM_EVENT_CONTACT
};

// Of wheel `index`, over the last whole tick.
enum {
    RIGSIM_SIGNAL_WHEEL_LOAD = 0x1140,    // N, square to what it stands on
    RIGSIM_SIGNAL_WHEEL_SLIP = 0x1141,    // m/s at which its tread slides over that
    RIGSIM_SIGNAL_WHEEL_SURFACE = 0x1142, // the surface's number; -1 in the air
};

// Counters, for finding what contact costs. `index` is 0 for the actor against itself, 1 against other actors
// and 2 against colliders' edges and corners. A pair between two actors is counted by one of them.
enum {
    RIGSIM_SIGNAL_CONTACT_PAIRS = 0x1143, // pairs of a node and a face, or of two edges, that may soon touch
    RIGSIM_SIGNAL_CONTACT_TOUCHES = 0x1144, // those of them that pushed in the last step
};

// These are raised at the end of a tick. In the first two, `index` is a node of the actor and `position` its
// place, `other` is the collider or actor that it met, `other_index` its wheel or RIGSIM_NONE for the body,
// and `value` the impulse in N s that this wheel or body took during the tick.
enum {
    // The actor's fastest hit of the tick, from 2 m/s up. `speed` is the closing speed.
    RIGSIM_EVENT_IMPACT = 0x140,
    // One for each wheel, and one for the body, that touched anything. `speed` is the sliding speed.
    RIGSIM_EVENT_CONTACT = 0x141,
    // More pairs came near than the world's `contact_capacity`. All were kept apart, but more slowly, and
    // the rest may be forced through. index: how many times one of those pushed.
    RIGSIM_EVENT_CONTACT_OVERFLOW = 0x142,
};

// ---- surfaces

#define RIGSIM_MAX_SURFACES 256
#define RIGSIM_MAX_SURFACE_NAME 63 // bytes

// Every world starts with these, named in lower case.
enum {
    RIGSIM_SURFACE_CONCRETE = 0,
    RIGSIM_SURFACE_ASPHALT = 1,
    RIGSIM_SURFACE_GRAVEL = 2,
    RIGSIM_SURFACE_ROCK = 3,
    RIGSIM_SURFACE_ICE = 4,
    RIGSIM_SURFACE_SNOW = 5,
    RIGSIM_SURFACE_METAL = 6,
    RIGSIM_SURFACE_GRASS = 7,
    RIGSIM_SURFACE_SAND = 8,
};

// What a surface throws up, for the host.
enum {
    RIGSIM_EFFECT_NONE = 0,
    RIGSIM_EFFECT_HARD = 1, // sparks and skid marks
    RIGSIM_EFFECT_DUSTY = 2,
    RIGSIM_EFFECT_CLUMPY = 3,
    RIGSIM_EFFECT_PARTICLE = 4,
};

// Every number is from 0 to 1e9. The defaults are 0, but where another is given.
typedef struct rigsim_surface {
    uint32_t size;
    uint32_t effect;         // RIGSIM_EFFECT_*
    float adhesion_speed;    // m/s of slip below which a node can stick
    float static_friction;   // coefficient
    float sliding_friction;  // coefficient
    float viscous_friction;  // s/m: what the coefficient gains with slip
    float stribeck_speed;    // m/s of slip over which static friction fades to sliding friction
    float stribeck_exponent; // the shape of that fade; 2
    float strength;          // multiplies friction; 1
    float mud_depth;         // m of fluid above the solid
    float mud_density;       // N of buoyancy for each metre of depth, over 9.807
    float mud_consistency;   // N of drag on a node at 1 m/s
    float mud_flow_index;    // that drag grows with this power of the speed
    float mud_anisotropy;    // the share of it that a fast-rising node feels
} rigsim_surface;

RIGSIM_API void rigsim_surface_init(rigsim_surface *surface, uint32_t size);

// Adds a surface or replaces the one of that name, and gives its number (`number` may be NULL). Can fail
// with LIMIT, for too many surfaces or too long a name, or with MEMORY: the first that a world adds makes
// room for all, which takes 140 KB.
RIGSIM_API rigsim_status rigsim_surface_set(rigsim_world *world, const char *name,
                                            const rigsim_surface *surface, uint32_t *number);

// These two fail with NOT_FOUND; numbers run from 0 without gaps. `surface` and `name` may be NULL, and the
// name is lent until a surface is next set.
RIGSIM_API rigsim_status rigsim_surface_find(const rigsim_world *world, const char *name, uint32_t *number);
RIGSIM_API rigsim_status rigsim_surface_get(const rigsim_world *world, uint32_t number,
                                            rigsim_surface *surface, uint32_t size, const char **name);

// ---- geometry

// A triangle mesh or a heightfield. It never changes, so colliders, worlds and threads can share one.
typedef struct rigsim_geometry rigsim_geometry;

#define RIGSIM_MAX_MESH_TRIANGLES (1u << 24)
#define RIGSIM_MAX_HEIGHTFIELD_SIDE 16385 // samples

// Triangles are one-sided, and their corners run anticlockwise seen from outside. Those without area are
// left out.
typedef struct rigsim_mesh_data {
    uint32_t size;
    uint32_t vertex_count, triangle_count;
    uint32_t stride;         // bytes from one vertex to the next; 0 for packed
    const void *vertices;    // three floats each, in m, within 1e6 of 0
    const uint32_t *indices; // three for each triangle
    const uint8_t *surfaces; // one for each triangle, or NULL for the collider's
    void *reserved_pointer;
} rigsim_mesh_data;

enum {
    // Cells are split from sample (i, j) to (i + 1, j + 1). With this, those of odd j are split the other
    // way.
    RIGSIM_HEIGHTFIELD_ALTERNATE = 1 << 0,
};

// Sample (i, j) is at x = i spacing[0], z = j spacing[1]. All below is solid; past the border is nothing.
typedef struct rigsim_heightfield_data {
    uint32_t size;
    uint32_t flags;          // RIGSIM_HEIGHTFIELD_*
    uint32_t columns, rows;  // samples along x and z, at least 2
    double spacing[2];       // m, from 1e-3 to 1e6; 1
    const float *heights;    // m, within 1e6 of 0: sample (i, j) is heights[j * columns + i]
    const uint8_t *surfaces; // cell (i, j) has surfaces[j * (columns - 1) + i]; or NULL for the collider's
} rigsim_heightfield_data;

RIGSIM_API void rigsim_mesh_data_init(rigsim_mesh_data *data, uint32_t size);
RIGSIM_API void rigsim_heightfield_data_init(rigsim_heightfield_data *data, uint32_t size);

// These copy the data, and the caller holds one reference to *geometry. `allocator` may be NULL. A surface
// number that a world lacks stands for the collider's. They can fail with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_geometry_create_mesh(const rigsim_mesh_data *data,
                                                     const rigsim_allocator *allocator,
                                                     rigsim_geometry **geometry);
RIGSIM_API rigsim_status rigsim_geometry_create_heightfield(const rigsim_heightfield_data *data,
                                                            const rigsim_allocator *allocator,
                                                            rigsim_geometry **geometry);

// Each collider holds a reference of its own. Both calls are safe on any thread, and allow NULL.
RIGSIM_API void rigsim_geometry_retain(rigsim_geometry *geometry);
RIGSIM_API void rigsim_geometry_release(rigsim_geometry *geometry);

// ---- colliders

typedef uint64_t rigsim_collider; // never 0, and never the same as an actor's handle

#define RIGSIM_MAX_COLLIDERS (1u << 20)

// In the collider's own axes, about its position.
enum {
    RIGSIM_SHAPE_PLANE = 0,    // solid below y = 0
    RIGSIM_SHAPE_BOX = 1,      // `half_extents`
    RIGSIM_SHAPE_SPHERE = 2,   // `radius`
    RIGSIM_SHAPE_CAPSULE = 3,  // all within `radius` of the y axis from -half_extents[1] to half_extents[1]
    RIGSIM_SHAPE_GEOMETRY = 4, // `geometry`
};

enum {
    RIGSIM_COLLIDER_CONVEYOR = 1 << 0,   // its surface has the velocity, but it stays where it is
    RIGSIM_COLLIDER_UNMEASURED = 1 << 1, // keeps no impulse, which saves time; the default ground has this
    RIGSIM_COLLIDER_NO_SPIN = 1 << 2,    // contact does not turn it, although it has mass: for a character
};

// A collider keeps its velocity and spin as the world steps, until it is moved. Contact changes them only if
// it has mass. Then it stands in for a rigid body of the host's own physics engine: here it does not fall,
// and only actors strike it, so left alone it flies on for ever. In each frame, move it to that body, step,
// and give the body what rigsim_collider_take_impulse says (docs/collision.md has the loop). For a prop that
// needs no other engine, spawn a small rig instead, such as examples/rigs/crate.load.
typedef struct rigsim_collider_options {
    uint32_t size;
    uint32_t shape;                  // RIGSIM_SHAPE_*
    uint32_t flags;                  // RIGSIM_COLLIDER_*
    uint32_t surface;                // concrete
    uint32_t layers, ignored_layers; // 0 and 0
    double position[3];              // m
    double rotation[4];              // a quaternion x, y, z, w, of any length but 0
    double velocity[3];              // m/s
    double angular_velocity[3];      // rad/s about `position`, in the world's axes
    double half_extents[3];          // m, up to 1e6; 0.5
    double radius;                   // m, up to 1e6; 0.5
    uint64_t user;                   // the host's own value
    rigsim_geometry *geometry;       // for RIGSIM_SHAPE_GEOMETRY
    void *reserved_pointer;
    // kg, from 1e-3 to 1e9, centred on `position`; or 0 for immovable, as planes, heightfields and conveyors
    // are.
    double mass;
    // kg m^2 about its own axes; or all 0 for those of the solid shape, or of the box round a mesh. None may
    // pass the sum of the others, and each is from 1e-8 to 1e4 times the mass by the squared half diagonal of
    // its box.
    double inertia[3];
} rigsim_collider_options;

RIGSIM_API void rigsim_collider_options_init(rigsim_collider_options *options, uint32_t size);

// `collider` may be NULL. Adding can fail with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_collider_add(rigsim_world *world, const rigsim_collider_options *options,
                                             rigsim_collider *collider);
RIGSIM_API rigsim_status rigsim_collider_remove(rigsim_world *world, rigsim_collider collider);

// Reads it as it is now (the geometry is lent), or replaces all of that.
RIGSIM_API rigsim_status rigsim_collider_get(const rigsim_world *world, rigsim_collider collider,
                                             rigsim_collider_options *options, uint32_t size);
RIGSIM_API rigsim_status rigsim_collider_set(rigsim_world *world, rigsim_collider collider,
                                             const rigsim_collider_options *options);

// Replaces only its pose and motion. What is NULL stays as it is.
RIGSIM_API rigsim_status rigsim_collider_move(rigsim_world *world, rigsim_collider collider,
                                              const double position[3], const double rotation[4],
                                              const double velocity[3], const double angular_velocity[3]);

// Gives what actors, awake or asleep, have done to it since the last call, in the world's axes: N s, and N m
// s about its position. For one with mass, that includes the reaction of immovable colliders that they
// pressed it against. Either may be NULL.
RIGSIM_API rigsim_status rigsim_collider_take_impulse(rigsim_world *world, rigsim_collider collider,
                                                      double impulse[3], double angular_impulse[3]);

// Writes up to `capacity` handles, and sets *count to the number that the world has. The default ground is
// the first, until it is removed.
RIGSIM_API rigsim_status rigsim_world_list_colliders(const rigsim_world *world, rigsim_collider *colliders,
                                                     uint32_t capacity, uint32_t *count);

// ---- contact points

typedef struct rigsim_contact {
    rigsim_actor actor;
    uint64_t other;     // a collider, another actor or the same one
    double position[3]; // m
    double normal[3];   // the way that `actor` is pushed
    double depth;       // m; a little below 0 for a contact that is only about to be made
} rigsim_contact;

// For debug drawing: writes up to `capacity` of the places where things touch now, each once, and sets *count
// to the number that there are. It tries each node against the colliders near its actor, so it is not for
// every frame of a game. Against a collider with mass it gives only nodes.
RIGSIM_API rigsim_status rigsim_world_read_contacts(const rigsim_world *world, rigsim_contact *contacts,
                                                    uint32_t element_size, uint32_t capacity,
                                                    uint32_t *count);

// ---- queries

enum {
    RIGSIM_RAY_NO_COLLIDERS = 1 << 0,
    RIGSIM_RAY_NO_ACTORS = 1 << 1,
    RIGSIM_RAY_OWN_LAYERS = 1 << 2, // it also passes through all that the actor `ignored` does
};

typedef struct rigsim_ray {
    uint32_t size;
    uint32_t flags;          // RIGSIM_RAY_*
    uint32_t ignored_layers; // it passes through what is in any of these
    uint32_t reserved;
    double origin[3];    // m
    double direction[3]; // of any length but 0; straight down
    double length;       // m, up to 1e6; 1000
    uint64_t ignored;    // an actor or collider to pass through, or 0
    double radius;       // m, up to 1e6: above 0 it is a sphere that is cast, with its centre on the ray
} rigsim_ray;

typedef struct rigsim_ray_hit {
    rigsim_actor actor; // one of these two is 0
    rigsim_collider collider;
    uint64_t user;      // the host's own value for it
    double distance;    // m along the ray
    double position[3]; // m, on what was hit
    double normal[3];   // facing the ray
    uint32_t surface;   // its number
    uint32_t index;     // a rig's or mesh's triangle, or a heightfield's cell; else RIGSIM_NONE, as for cover
} rigsim_ray_hit;

RIGSIM_API void rigsim_ray_init(rigsim_ray *ray, uint32_t size);

// Finds where the ray first enters a collider or crosses an actor's skin, or fails with NOT_FOUND. A sphere
// that starts against something hits it at 0 if it moves closer, and is otherwise free to leave.
RIGSIM_API rigsim_status rigsim_world_cast_ray(const rigsim_world *world, const rigsim_ray *ray,
                                               rigsim_ray_hit *hit, uint32_t size);

// Finds what a box, sphere or capsule would touch, if it were added with these options. Writes up to
// `capacity` handles, actors first, and sets *count to the number that there are. `flags` may have
// RIGSIM_RAY_NO_COLLIDERS or RIGSIM_RAY_NO_ACTORS. Skins and meshes are hollow, so a shape that is wholly
// inside one does not touch it.
RIGSIM_API rigsim_status rigsim_world_overlap(const rigsim_world *world, const rigsim_collider_options *shape,
                                              uint32_t flags, uint64_t *handles, uint32_t capacity,
                                              uint32_t *count);

// ---- convex hulls

// For a rig whose hollows are to be filled, or whose beams form no triangles for cover: wraps its body in
// triangles between its outermost nodes, and lets all nodes that touch the ground meet other actors. Fails
// with INPUT if they lie in one plane, or with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_desc_add_convex_hull(rigsim_desc *desc);

#endif
