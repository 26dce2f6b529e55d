// A puppet becomes a live actor.
#include "body/resume.h"
#include "collision/collision.h"
#include "world/net/puppet.h"

void rs_take_over(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    if (actor->puppet->held)
        rs_puppet_true_rotors(actor);
    for (uint32_t beam = 0; beam < rig->beam_count; beam++)
        if (rs_bit_is_set(actor->puppet->as_they_lie, beam) && !rs_beam_is_broken(actor, beam))
            RS_BEAM_VALUE(actor, beam, rest_length) =
                rs_node_distance(actor, rig->beams[beam].a, rig->beams[beam].b);
    RS_EACH_FAMILY(rig->families, resume, (actor));
    rs_ease_into_shape(actor);
    actor->controls.unsettled = RS_TICKS_TO_SETTLE;
    rs_puppet_drop(actor);
    // It has never yielded to anything, so it may be inside another actor.
    rs_collision_placed(actor);
}
