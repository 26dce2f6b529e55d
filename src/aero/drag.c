// The drag of fuselages and airbrakes.
#include "aero/model.h"

float rs_airbrake_angle(const rs_actor *actor, uint32_t airbrake) {
    return actor->rig->aero->airbrakes[airbrake].max_angle * (float)actor->aero->airbrake_notch /
           RS_LAST_NOTCH;
}

static rs_drag_state drag_for(rs_local_air air, float area, uint32_t nodes) {
    return (rs_drag_state){air.wind, rs_holdable(air.density / 2 * area / (float)nodes)};
}

void rs_drag_tick(rs_actor *actor, const rs_breeze *breeze) {
    const rs_aero_model *model = actor->rig->aero;
    rs_aero *aero = actor->aero;
    if (model->fuselage)
        aero->fuselage = drag_for(rs_air_at_node(breeze, model->fuselage->node), model->fuselage->drag_area,
                                  actor->rig->node_count);
    for (uint32_t i = 0; i < model->airbrake_count; i++) {
        const rigsim_airbrake *panel = &model->airbrakes[i];
        float opening = aero->airbrake_notch ? (float)rs_sin(fabsf(rs_airbrake_angle(actor, i))) : 0;
        float area = opening * panel->drag_coefficient * panel->width * panel->length;
        aero->airbrakes[i] =
            drag_for(rs_air_at_node(breeze, panel->nodes[0]), area, RS_COUNT_OF(panel->nodes));
    }
}

static rs_vec force_on_each(const rs_actor *actor, const rs_drag_state *drag, uint32_t node) {
    rs_vec flow = rs_sub(drag->wind, rs_node_velocity(actor, node));
    return rs_scale(flow, drag->factor * rs_length(flow));
}

void rs_drag_step(rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    const rs_aero *aero = actor->aero;
    if (model->fuselage && aero->fuselage.factor != 0) {
        rs_vec force = force_on_each(actor, &aero->fuselage, model->fuselage->node);
        RS_DISPATCH(actor->width, rs_push_all_nodes)(actor, &force);
    }
    for (uint32_t i = 0; aero->airbrake_notch && i < model->airbrake_count; i++) {
        const rigsim_airbrake *panel = &model->airbrakes[i];
        rs_vec force = force_on_each(actor, &aero->airbrakes[i], panel->nodes[0]);
        for (uint32_t corner = 0; corner < RS_COUNT_OF(panel->nodes); corner++)
            rs_node_push(actor, panel->nodes[corner], force);
    }
}

static void transfer_drag(rs_archive *archive, rs_drag_state *drag) {
    rs_archive_vec(archive, &drag->wind);
    rs_archive_floats(archive, &drag->factor, 1);
}

void rs_drag_transfer(rs_actor *actor, rs_archive *archive) {
    transfer_drag(archive, &actor->aero->fuselage);
    for (uint32_t i = 0; i < actor->rig->aero->airbrake_count; i++)
        transfer_drag(archive, &actor->aero->airbrakes[i]);
}
