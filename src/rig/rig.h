// A compiled rig, and the families of forces that take part in it.
#ifndef RS_RIG_RIG_H
#define RS_RIG_RIG_H

#include "base/record.h"
#include "desc/identity.h"
#include "rig/axes.h"
#include "rig/layout.h"

#include <rigsim/keys.h>

typedef struct rs_actor rs_actor;
typedef struct rs_scene rs_scene;

enum {
    RS_KEYS_PER_TOPIC = 0x40, // controls, signals and event kinds alike
    RS_FIRST_SIGNAL = 0x1000,
    RS_CONTROL_KEYS = RS_TOPIC_COUNT * RS_KEYS_PER_TOPIC,
    RS_NOISE_PERIOD = 256,
};

// The life of one family's state. Any function may be NULL. The stages that step it are not here: the world
// calls those by name, in the order that the physics needs.
typedef struct rs_family {
    rs_topic topic;              // whose range its keys are in; several families may share one
    const rigsim_key_info *keys; // its controls and signals
    uint32_t key_count;

    // Checks what the schema cannot, and sets its model in the rig, from rig->pool, if the rig needs it.
    // An error in the log or a failed pool refuses the rig.
    void (*compile)(rigsim_rig *rig, rs_log *log);
    // How many indices of one of its keys the rig has. Called after `compile`.
    uint32_t (*count_key)(const rigsim_rig *rig, uint32_t key);
    // The index is in range.
    double (*signal)(const rs_actor *actor, uint32_t key, uint32_t index);

    // Carves its state and sets its pointer in the actor. It may read only actor->rig and actor->scene.
    void (*lay_out)(rs_actor *actor, rs_carver *carver);
    // Gives its state the values of a fresh spawn. That state is all zero, and the nodes are in place.
    void (*reset)(rs_actor *actor);
    // Cuts every tie between this actor and others, before it is reset or destroyed.
    void (*release)(rs_actor *actor);
    // The host moved nodes, or a snapshot was restored: drop whatever was cached of their positions.
    void (*moved)(rs_actor *actor);
    // The host has put the actor somewhere else: sample afresh whatever is held of its surroundings.
    void (*displaced)(rs_actor *actor);
    // The actor's origin has moved by `shift`, so every position about it has lost that much.
    void (*rebase)(rs_actor *actor, rs_vec shift);
    // A puppet is about to go live. Its state is that of `reset`, but its nodes, beams and controls are in
    // place, and rs_reading still gives the signals of the actor that it followed: take up from those.
    void (*resume)(rs_actor *actor);
    // Hashes, saves and restores its state, in the records of base/record.h. A restore starts from `reset`.
    void (*transfer)(rs_actor *actor, rs_archive *archive);

    // The same for what it keeps in the world. `close_scene` also runs after a failed or skipped open.
    rigsim_status (*open_scene)(rs_scene *scene);
    void (*close_scene)(rs_scene *scene);
    void (*transfer_scene)(rs_scene *scene, rs_archive *archive);
} rs_family;

// Calls one function of every family that has it: RS_EACH_FAMILY(rig->families, reset, (actor));
#define RS_EACH_FAMILY(families, function, arguments)                                                        \
    for (const rs_family *const *family = (families); *family; family++)                                     \
        if ((*family)->function)                                                                             \
    (*family)->function arguments /* NOLINT(bugprone-macro-parentheses) */

// For writing tables of keys. A summary is a phrase, in lower case.
#define RS_WHOLE RIGSIM_KEY_WHOLE
#define RS_INDEXED RIGSIM_KEY_INDEXED
// clang-format off
#define RS_CONTROL(key, name, unit, flags, min, max, initial, summary) \
    {(key), RIGSIM_KEY_CONTROL | (flags), (min), (max), (initial), (name), (unit), (summary), NULL}
#define RS_SIGNAL(key, name, unit, flags, summary) {(key), (flags), 0, 0, 0, (name), (unit), (summary), NULL}
// clang-format on

struct rigsim_rig {
    _Atomic uint32_t references;
    rs_pool pool;                     // holds this struct and all it points to, but for `desc`
    rigsim_desc *desc;                // checked, and with automatic values filled in
    const rs_family *const *families; // ended by NULL

    // The tables that every family reads.
    const rigsim_vehicle *vehicle;
    const rigsim_node *nodes;
    const rigsim_beam *beams;
    const rigsim_wheel *wheels;
    uint32_t node_count, beam_count, wheel_count;

    float mass;           // kg
    float size;           // m: the diagonal of its box
    rs_identity identity; // by which snapshots know it and its rows
    rs_axes axes;
    rs_layout layout;
    rs_adjacency beams_of_node;  // in ascending order; a beam from a node to itself is there twice
    rs_adjacency groups_of_beam; // the break groups that it sets off
    float *least_masses;         // kg at which each node is still stable; NULL without a payload
    const struct rs_wheel_place *wheel_places;
    float tipping_ratio;         // half its track, over the height of its centre of mass
    bool *is_corner;             // for each node, of a triangle
    float *noise;                // RS_NOISE_PERIOD values of turbulence, and then the first few again
    rs_beam_block *fresh_blocks; // a new actor's, ready to copy
    rs_beam_wear *fresh_wear;
    bool wears; // some beam's wear can change; otherwise its actors share the fresh one

    // Where each control's values lie among an actor's: from first_control[key] to first_control[key + 1].
    uint32_t first_control[RS_CONTROL_KEYS + 1];
    float *initial_controls;

    // Each family's model; NULL if the rig has no use for the family.
    const struct rs_powertrain_model *powertrain;
    const struct rs_machinery_model *machinery;
    const struct rs_links_model *links;
    const struct rs_aero_model *aero;
    const struct rs_water_model *water;
    const struct rs_collision_model *collision;
    const struct rs_structure_model *structure;
    const struct rs_tuning_model *tuning;
    const struct rs_bar_block *bars;
    const struct rs_airflow_model *airflow;
    const struct rs_hover_model *hover;
    const struct rs_view_model *view;
    const struct rs_update_plan *updates;
    const struct rs_damage_model *damage;
};

static inline rs_vec rs_described_position(const rigsim_rig *rig, uint32_t node) {
    RS_ASSERT(node < rig->node_count);
    return rs_vec_of(rig->nodes[node].position);
}

static inline rs_vec rs_described_span(const rigsim_rig *rig, uint32_t from, uint32_t to) {
    return rs_sub(rs_described_position(rig, to), rs_described_position(rig, from));
}

static inline float rs_described_distance(const rigsim_rig *rig, uint32_t a, uint32_t b) {
    return rs_length(rs_described_span(rig, a, b));
}

// The row of a table that has one at most, or NULL.
static inline const void *rs_only_row(const rigsim_rig *rig, uint32_t table) {
    return rs_desc_count(rig->desc, table) ? rs_desc_rows(rig->desc, table) : NULL;
}

// The caller holds the one reference.
rigsim_status rs_rig_compile(const rigsim_desc *desc, const rs_family *const *families,
                             const rigsim_allocator *allocator, rs_log *log, rigsim_rig **rig);

// Makes room for each control that the rig has a use for. Part of compiling.
void rs_rig_number_controls(rigsim_rig *rig);

// Makes the beams of a new actor. Part of compiling.
void rs_rig_prepare_beams(rigsim_rig *rig);

// Both give NULL for an unknown key.
const rs_family *rs_key_family(const rs_family *const *families, uint32_t key);
const rigsim_key_info *rs_key_info(const rs_family *const *families, uint32_t key);

#endif
