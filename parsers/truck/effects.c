// Sounds, exhausts and other particles.
#include "truck/references.h"

#include <rigsim/visuals.h>

static void add_sound(truck_fields *in) {
    bool has_view = in->line->keyword == KEY_SOUNDSOURCES2;
    uint32_t node = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &node))
        return;
    rigsim_sound *sound = rs_truck_add_row(in, RIGSIM_TABLE_SOUNDS);
    sound->node = node;
    sound->view = has_view ? rs_truck_view(in, SOUND2_VIEW) : RIGSIM_VIEW_ALWAYS;
    sound->name = rs_truck_field_text(in, has_view ? SOUND2_NAME : SOUND_NAME);
}

static void add_emitter(truck_fields *in) {
    bool is_exhaust = in->line->keyword == KEY_EXHAUSTS;
    uint32_t nodes[2];
    if (!rs_truck_nodes(in, FIELD_NODES, 2, nodes))
        return;
    rigsim_emitter *emitter = rs_truck_add_row(in, RIGSIM_TABLE_EMITTERS);
    emitter->kind = is_exhaust ? RIGSIM_EMITTER_EXHAUST : RIGSIM_EMITTER_SWITCHED;
    emitter->node = nodes[0];
    emitter->back_node = nodes[1];
    emitter->effect = rs_truck_asset(in, is_exhaust ? EXHAUST_EFFECT : PARTICLE_EFFECT);
}

// Older files mark the pipe's end with node option x, and a point behind it with y.
static void add_marked_exhaust(truck *t) {
    uint32_t end = RIGSIM_NONE, back = RIGSIM_NONE;
    for (uint32_t node = 0; node < t->node_limit; node++) {
        end = rs_truck_has(t->nodes[node].options, 'x') ? node : end;
        back = rs_truck_has(t->nodes[node].options, 'y') ? node : back;
    }
    if (end == RIGSIM_NONE || back == RIGSIM_NONE)
        return;
    rigsim_emitter *emitter = rs_truck_add(t, RIGSIM_TABLE_EMITTERS, t->nodes[end].line);
    emitter->node = end;
    emitter->back_node = back;
}

void rs_truck_build_effects(truck *t) {
    rs_truck_each(t, KEY_SOUNDSOURCES, add_sound, NULL);
    rs_truck_each(t, KEY_SOUNDSOURCES2, add_sound, NULL);
    add_marked_exhaust(t);
    rs_truck_each(t, KEY_EXHAUSTS, add_emitter, NULL);
    rs_truck_each(t, KEY_PARTICLES, add_emitter, NULL);
}
