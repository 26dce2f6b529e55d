// Screws: steerable thrust at a node that is under water.
#include "water/model.h"

void rs_screws_tick(rs_actor *actor) {
    const rs_water_model *model = actor->rig->water;
    rs_water *water = actor->water;
    float helm = rs_control(actor, RIGSIM_CONTROL_RUDDER, 0) + rs_control(actor, RIGSIM_CONTROL_STEER, 0);
    float rudder = rs_limit(helm, 1);
    water->throttle = rs_control(actor, RIGSIM_CONTROL_THROTTLE, 0);
    if (rudder == water->rudder)
        return;
    water->rudder = rudder;
    for (uint32_t i = 0; i < model->screw_count; i++) {
        float angle = rudder * rs_limit(model->screws[i].rudder_angle, RS_HALF_TURN);
        water->screws[i] = (rs_screw_state){(float)rs_cos(angle), (float)rs_sin(angle)};
    }
}

float rs_screw_thrust(const rs_actor *actor, uint32_t screw) {
    const rigsim_screw *row = &actor->rig->water->screws[screw];
    return rs_node_is_wet(actor, row->node) ? actor->water->throttle * row->thrust : 0;
}

// Right rudder swings the thrust to the left, which pushes the stern that way.
void rs_screws_step(rs_actor *actor) {
    const rs_water_model *model = actor->rig->water;
    for (uint32_t i = 0; i < model->screw_count; i++) {
        const rigsim_screw *screw = &model->screws[i];
        float thrust = rs_screw_thrust(actor, i);
        if (thrust == 0)
            continue;
        rs_vec at = rs_node_position(actor, screw->node);
        rs_vec way = rs_unit(rs_sub(rs_node_position(actor, screw->ahead_node), at));
        if (actor->water->rudder != 0) {
            rs_screw_state turn = actor->water->screws[i];
            rs_vec up = rs_unit(rs_sub(rs_node_position(actor, screw->top_node), at));
            rs_vec turned = rs_add_scaled(way, rs_across(way, up), turn.cosine - 1);
            way = rs_add_scaled(turned, rs_cross(up, way), turn.sine);
        }
        rs_node_push(actor, screw->node, rs_scale(way, thrust));
    }
}
