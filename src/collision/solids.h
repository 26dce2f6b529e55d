// Nodes against every collider but the planes.
#ifndef RS_COLLISION_SOLIDS_H
#define RS_COLLISION_SOLIDS_H

#include "collision/contacts.h"

// What contacts with one surface of one solid have in common.
typedef struct rs_contact_terms {
    rs_collider *collider;
    uint32_t named_surface, surface; // as its face has it, and the world's number
    float mud, mud_layer;            // m deep, and how much of that the solid has room for
    bool is_heightfield, needs_arm;
} rs_contact_terms;

// The contacts found so far in one step. Start from all zero but for the actor.
typedef struct rs_survey {
    rs_actor *actor;
    rs_contacts batch;
    rs_collider *colliders[RS_LANES];
    rs_vec arms[RS_LANES];  // from each collider's position to the node
    bool has_arms;          // only a collider that moves or is measured needs one
    rs_contact_terms terms; // of the latest
    // The last travelling collider that was met, and where it is.
    const rs_collider *posed;
    rs_placing pose;
} rs_survey;

RS_DECLARE_KERNEL(void, rs_touch_solids, (rs_actor * actor));

enum {
    RS_SURVEY_ROWS = 32, // at once
};

// The nodes of a row that their footholds do not show to be clear, as bits for lanes.
typedef struct rs_due_row {
    uint32_t row;
    uint8_t lanes;
    uint8_t inside; // those that stay in their balls
} rs_due_row;

// Adds their contacts, and finds new footholds where it must.
void rs_survey_rows(rs_survey *survey, const rs_due_row *rows, uint32_t count);
void rs_survey_flush(rs_survey *survey);

// Between a pose's axes and the world's. Places keep the precision of doubles.
rs_point rs_into_pose(const rs_collider *collider, const rs_placing *pose, rs_point place);

// The face that a place is under at a step, in the world's axes; false if there is none.
bool rs_face_at(const rs_scene *scene, const rs_collider *collider, uint64_t step, rs_point place,
                rs_face *face);

static inline uint32_t rs_face_surface(const rs_colliders *colliders, const rs_collider *collider,
                                       uint32_t surface) {
    return surface < colliders->surfaces.count ? surface : collider->options.surface;
}

#endif
