// Nodes against every collider but the planes.
//
// Each node knows how far it is from the nearest solid, and is looked at again only when it and the solids
// have moved that far. So a body high above the road costs next to nothing, and so does a lost wheel.
#ifndef RS_COLLISION_SOLIDS_H
#define RS_COLLISION_SOLIDS_H

#include "collision/contacts.h"

// The contacts found so far in one step. Start from all zero but for the actor.
typedef struct rs_survey {
    rs_actor *actor;
    rs_contacts batch;
    rs_collider *colliders[RS_LANES];
    rs_vec arms[RS_LANES]; // from each collider's position to the node
    // The last travelling collider that was met, and where it is.
    const rs_collider *posed;
    rs_placing pose;
} rs_survey;

RS_DECLARE_KERNEL(void, rs_touch_solids, (rs_actor * actor));

// Adds the contacts of some nodes, each given as row * 8 + lane, and renews their clearances.
void rs_survey_nodes(rs_survey *survey, const uint32_t *places, uint32_t count);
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
