// A model as it is kept, and how it follows an actor.
//
//   files.c  ->  shapes.c (collada.c)  materials.c (scripts.c, stages.c)  ->  vehicle.c, map.c  ->  pose.c
//
// Placements lie in runs, one for each kind of view.h that carries pieces, so that the library's own calls
// fill the host's array. Vertices that bend lie in runs too, each of which a bender writes in the axes of the
// body or of a wheel. So they are still while the vehicle only moves.
#ifndef RS_MODEL_MODEL_H
#define RS_MODEL_MODEL_H

#include "base/vec.h"
#include "desc/desc.h"

#include <rigsim/rigsim.h>

#define MODEL_ROWS(type, desc, table) ((const type *)rs_desc_rows((desc), (table)))
#define MODEL_ITEMS(type, array) ((type *)(array).items)

enum {
    MODEL_LISTS = RIGSIM_MODEL_PIECES + 1,
    MODEL_BODY = 0, // the first placement
};

typedef enum model_run {
    RUN_BODY,
    RUN_WHEELS,
    RUN_RIMS,
    RUN_PROPS,
    RUN_STEERING_WHEELS,
    RUN_FLARES,
    RUN_AIRBRAKES,
    RUN_OVERLAYS,
    RUN_COUNT,
} model_run;

// An actor at one instant, as one bender sees it.
typedef struct model_frame {
    const rigsim_world *world;
    rigsim_actor actor;
    const rigsim_model *model;
    const rigsim_desc *desc;
    const rs_vec *nodes;    // about a point near the actor, in the world's axes
    const char *beam_flags; // a uint32_t each
    rs_vec origin;          // of the bender's carrier, among those nodes
    rs_basis axes;          // likewise
    double to_carrier[12];  // from the world
} model_frame;

typedef struct model_bender {
    // Its vertices come as they are at rest, with their texture coordinates.
    void (*bend)(const model_frame *frame, const struct model_bender *bender, rigsim_vertex *vertices);
    uint32_t first_vertex, vertex_count;
    uint32_t carrier;  // a placement
    rigsim_skin *skin; // its own, or NULL
    const void *plan;  // whatever else `bend` needs
} model_bender;

// A placement that copies another, but shows only as brightly as a lamp is lit.
typedef struct model_overlay {
    uint32_t placement;
    uint32_t flare; // RIGSIM_NONE for the low beams
} model_overlay;

// What only its mesh or its propeller can say of a prop.
typedef struct model_prop {
    rs_vec pivot;       // added to its offset
    uint32_t propeller; // or RIGSIM_NONE
} model_prop;

struct rigsim_model {
    rs_pool pool;    // holds this struct, names, textures and plans
    rigsim_rig *rig; // NULL for a map
    rs_array lists[MODEL_LISTS];
    rs_array vertices, indices;
    uint32_t bending_count;
    uint32_t runs[RUN_COUNT + 1]; // the first placement of each, and the end
    rs_array benders, overlays;
    model_prop *props;
};

// A node in the axes of the bender's carrier.
static inline rs_vec rs_model_node(const model_frame *frame, uint32_t node) {
    return rs_unrotate(&frame->axes, rs_sub(frame->nodes[node], frame->origin));
}

// A signal or a control, or 0 if the actor has none such.
static inline float rs_model_reading(const model_frame *frame, uint32_t key, uint32_t index) {
    double value = 0;
    rigsim_actor_get(frame->world, frame->actor, key, index, &value);
    return (float)value;
}

static inline void rs_model_set_vertex(rigsim_vertex *vertex, rs_vec position, rs_vec normal) {
    rs_vec_store(vertex->position, position);
    rs_vec_store(vertex->normal, normal);
}

// Fills `runs`, but for the overlays, and gives the number of vertices that posing works in.
uint32_t rs_model_lay_out(rigsim_model *model);

// Gives a vehicle's pieces and bending vertices their places at rest.
rigsim_status rs_model_rest(rigsim_model *model);

#endif
