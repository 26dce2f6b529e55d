// The stages that make a vehicle's model, in their order, and what they share.
#ifndef RS_MODEL_VEHICLE_H
#define RS_MODEL_VEHICLE_H

#include "model/materials.h"
#include "model/shapes.h"

// What is known of a node.
enum {
    NODE_COVERED = 1 << 0, // a mesh that is drawn follows it
    NODE_EXPOSED = 1 << 1, // one that is missing would have
};

// What the flexbodies have drawn of a wheel.
enum {
    WHEEL_HAS_TYRE = 1 << 0,
    WHEEL_HAS_RIM = 1 << 1,
    WHEEL_LACKS_MESH = 1 << 2,
};

typedef struct model_vehicle {
    model_builder *b;
    const rigsim_desc *desc;
    uint8_t *nodes, *wheels; // NODE_* and WHEEL_*
    uint32_t *wheel_of_node; // whose ring it is in, or RIGSIM_NONE
    bool has_body;           // something more than fittings and rods has been drawn
    uint64_t binding_steps;
} model_vehicle;

void rs_model_add_flexbodies(model_vehicle *v);
void rs_model_add_props(model_vehicle *v);
void rs_model_add_wheels(model_vehicle *v);
void rs_model_add_panels(model_vehicle *v);
void rs_model_add_wings(model_vehicle *v);
void rs_model_add_airbrakes(model_vehicle *v);
void rs_model_add_bare_triangles(model_vehicle *v);
void rs_model_add_rods(model_vehicle *v);
void rs_model_add_lamps(model_vehicle *v);

// Makes a row the one that warnings point to.
static inline void rs_model_at(model_vehicle *v, rigsim_source source) {
    v->b->place = rs_desc_place(v->desc, source);
}

static inline rs_vec rs_model_rest_position(const model_vehicle *v, uint32_t node) {
    return rs_vec_of(MODEL_ROWS(rigsim_node, v->desc, RIGSIM_TABLE_NODES)[node].position);
}

// Adds pieces that placement `row` of a run moves.
void rs_model_hang(model_vehicle *v, model_group meshes, model_run run, uint32_t row, int32_t view);

// Finishes a generated mesh, and adds its piece.
void rs_model_show(model_vehicle *v, const char *name, uint32_t material, model_run run, uint32_t row);

// The row, among the overlays, of a new one.
uint32_t rs_model_add_overlay(model_vehicle *v, uint32_t placement, uint32_t flare);

// Adds a shape that bends, as a skin of this kind and row, and that `carrier` moves. `linear` and `shift`
// take it to that skin's axes. False if its nodes cannot carry it.
typedef struct model_binding {
    uint32_t kind, row, followed_count, carrier;
    int32_t view;
    rs_basis linear;
    rs_vec shift;
    bool is_mirrored; // by its row
    rs_slice swaps;   // as a flexbody has them
} model_binding;
bool rs_model_add_skin(model_vehicle *v, const model_shape *shape, rs_slice name,
                       const model_binding *binding);

// A wheel's two rings; `rim` is empty if it has only one, and both are if it has no tyre.
void rs_model_wheel_rings(const model_vehicle *v, uint32_t wheel, rigsim_list *tyre, rigsim_list *rim);

// The mean distance of a ring's nodes from their axle.
float rs_model_ring_radius(const model_vehicle *v, uint32_t wheel, rigsim_list ring);

#endif
