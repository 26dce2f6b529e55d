// Which nodes are under water, and the splashes of those that have just got there.
#include "water/model.h"

#include <string.h>

#define SPLASH_SPEED 2.0f // m/s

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

void rs_water_sound(rs_actor *actor) {
    const rs_water_model *model = actor->rig->water;
    rs_water *water = actor->water;
    rs_sea_view view;
    rs_sea_look(&view, actor->scene->sea, actor->origin, actor->step);
    splash fastest = {RIGSIM_NONE, SPLASH_SPEED};
    uint32_t any = 0;
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        uint32_t wet =
            RS_DISPATCH(actor->width, rs_wet_lanes)(&view, &actor->nodes.rows[row]) & model->occupied[row];
        if (!water->quiet_ticks)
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
}

void rs_water_dry(rs_actor *actor) {
    rs_water *water = actor->water;
    if (!water->any_wet)
        return;
    size_t rows = actor->rig->layout.row_count;
    water->any_wet = false;
    memset(water->wet, 0, rows);
    if (water->hull_forces)
        memset(water->hull_forces, 0, rows * RS_LANES * sizeof(rs_quad));
}

float rs_draught(const rs_actor *actor) {
    if (!actor->scene->sea->present)
        return 0;
    rs_sea_view view;
    rs_sea_look(&view, actor->scene->sea, actor->origin, actor->scene->step);
    float deepest = 0;
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        rs_soundings soundings;
        RS_DISPATCH(actor->width, rs_sea_sound)(&view, &actor->nodes.rows[row].position, &soundings);
        for (uint32_t lanes = actor->rig->water->occupied[row]; lanes; lanes &= lanes - 1)
            deepest = rs_max(soundings.depth.lane[rs_lowest_bit(lanes)], deepest);
    }
    return rs_min(deepest, RIGSIM_UNLIMITED);
}
