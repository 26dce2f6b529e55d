// Which nodes are under water, and the splashes of those that have just got there.
#include "actor/surroundings.h"
#include "water/model.h"
#include "water/water.h"

#include <string.h>

#define SPLASH_SPEED 2.0f   // m/s
#define SOUNDER_RANGE 1e4f  // m
#define SOUNDER_RISE 0.25f  // m
#define WAKING_MARGIN 0.05f // m

enum {
    QUIET_TICKS = 10, // after a splash
};

typedef struct splash {
    uint32_t node;
    float speed; // m/s
} splash;

static void note_entries(const rs_actor *actor, uint32_t row, uint32_t lanes, splash *fastest) {
    for (; lanes; lanes &= lanes - 1) {
        uint32_t node =
            actor->rig->layout.node_of_quad[row * RS_LANES + rs_quad_of_lane(rs_lowest_bit(lanes))];
        float speed = rs_length(rs_node_velocity(actor, node));
        if (speed > fastest->speed && rs_is_finite(speed))
            *fastest = (splash){node, speed};
    }
}

static void report(rs_actor *actor, splash fastest) {
    actor->water->quiet_ticks = QUIET_TICKS;
    rigsim_event *event =
        rs_actor_event(actor, RIGSIM_EVENT_SPLASH, fastest.node, rs_node_position(actor, fastest.node));
    if (event)
        event->speed = fastest.speed;
}

void rs_water_sound(rs_actor *actor, bool may_splash) {
    const rs_water_model *model = actor->rig->water;
    rs_water *water = actor->water;
    rs_sea_view view;
    rs_sea_look(&view, actor->scene->sea, actor->origin, actor->step);
    splash fastest = {RIGSIM_NONE, SPLASH_SPEED};
    uint32_t any = 0;
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        uint32_t wet = RS_DISPATCH(actor->width, rs_wet_lanes)(&view, &actor->nodes.rows[row].position,
                                                               &water->flows[row]) &
                       model->occupied[row];
        if (may_splash && !water->quiet_ticks)
            note_entries(actor, row, wet & ~(uint32_t)water->wet[row], &fastest);
        water->wet[row] = (uint8_t)wet;
        any |= wet;
    }
    if (fastest.node != RIGSIM_NONE)
        report(actor, fastest);
    if (!any) {
        rs_water_dry(actor);
        return;
    }
    water->any_wet = true;
    if (model->hull)
        RS_DISPATCH(actor->width, rs_hull_sample)(actor, &view);
    else if (!actor->hover)
        water->sheltered = rs_sheltered_share(actor);
}

void rs_water_dry(rs_actor *actor) {
    rs_water *water = actor->water;
    if (!water->any_wet)
        return;
    water->any_wet = false;
    water->sheltered = 0;
    memset(water->wet, 0, actor->rig->layout.row_count);
    if (water->hull_forces)
        rs_hull_let_go(actor);
}

float rs_draught(const rs_actor *actor) {
    if (!actor->scene->sea->present)
        return 0;
    rs_sea_view view;
    rs_sea_look(&view, actor->scene->sea, actor->origin, rs_actor_now(actor));
    float deepest = 0;
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        rs_soundings soundings;
        RS_DISPATCH(actor->width, rs_sea_sound)(&view, &actor->nodes.rows[row].position, &soundings);
        for (uint32_t lanes = actor->rig->water->occupied[row]; lanes; lanes &= lanes - 1)
            deepest = rs_max(soundings.depth.lane[rs_lowest_bit(lanes)], deepest);
    }
    return rs_min(deepest, RIGSIM_UNLIMITED);
}

// Each ray is no longer than the least height so far. It starts a little above its node, which may be pressed
// into the ground.
float rs_keel_clearance(const rs_actor *actor) {
    float least = SOUNDER_RANGE;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_point start = rs_point_add(rs_node_place(actor, node), (rs_vec){0, SOUNDER_RISE, 0});
        rs_ground_hit bottom;
        if (!rs_node_has_come_off(actor, node) &&
            rs_probe_ground(actor, start, (rs_vec){0, -1, 0}, least + SOUNDER_RISE, &bottom))
            least = rs_max(bottom.distance - SOUNDER_RISE, 0);
    }
    return least;
}

bool rs_water_may_stir(const rs_actor *actor) {
    const rs_sea *sea = actor->scene->sea;
    rs_box box = rs_box_grown(actor->bounds, WAKING_MARGIN);
    if (!sea->present || rs_sea_is_flat(sea) || actor->origin.y + box.min.y > sea->level + sea->reach)
        return false;
    // Eight points round the bottom of its box.
    static const float along_x[RS_LANES] = {0, 0.5f, 1, 1, 1, 0.5f, 0, 0};
    rs_vecs rim, flows;
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        rs_set_lane_vec(&rim, lane,
                        (rs_vec){rs_mix(box.min.x, box.max.x, along_x[lane]), box.min.y,
                                 rs_mix(box.min.z, box.max.z, along_x[(lane + 2) % RS_LANES])});
    rs_sea_view view;
    rs_sea_look(&view, sea, actor->origin, rs_actor_now(actor));
    return RS_DISPATCH(actor->width, rs_wet_lanes)(&view, &rim, &flows) != 0;
}
