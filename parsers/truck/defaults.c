// The built-in defaults, and the directives that change them.
#include "truck/defaults.h"

#include "truck/inertia.h"

static const float CREAK_FORCE = 1e5f; // N: the least threshold of advanced deformation without plasticity

static const truck_defaults BUILT_IN = {.spring = 9e6f,
                                        .damping = 12e3f,
                                        .deform = 4e5f,
                                        .strength = 1e6f,
                                        .diameter = 0.05f,
                                        .least_deform = 4e5f,
                                        .spring_scale = 1,
                                        .damping_scale = 1,
                                        .deform_scale = 1,
                                        .strength_scale = 1,
                                        .load = -1,
                                        .friction = 1,
                                        .volume = 1,
                                        .area = 1};

truck_defaults rs_truck_built_in_defaults(truck *t) {
    truck_defaults defaults = BUILT_IN;
    defaults.material = rs_truck_text(t, rs_slice_of("tracks/beam"));
    return defaults;
}

static float value_of(truck_fields *in, uint32_t index, float absent, float built_in) {
    float value = rs_truck_real_or(in, index, absent);
    return value < 0 ? built_in : value;
}

static void set_beams(truck_fields *in, truck_defaults *d) {
    d->spring = value_of(in, BEAMS_SPRING, d->spring, BUILT_IN.spring);
    d->damping = value_of(in, BEAMS_DAMPING, d->damping, BUILT_IN.damping);
    d->deform = value_of(in, BEAMS_DEFORM, d->deform, BUILT_IN.deform);
    d->strength = value_of(in, BEAMS_STRENGTH, d->strength, BUILT_IN.strength);
    d->diameter = value_of(in, BEAMS_DIAMETER, d->diameter, BUILT_IN.diameter);
    if (in->count > BEAMS_MATERIAL)
        d->material = rs_truck_field_text(in, BEAMS_MATERIAL);
    if (in->count > BEAMS_PLASTICITY) {
        float plasticity = rs_truck_real_or(in, BEAMS_PLASTICITY, d->has_plasticity ? d->plasticity : -1);
        d->plasticity = rs_max(plasticity, 0);
        d->has_plasticity |= plasticity >= 0;
    }
    if (d->is_advanced)
        d->least_deform = d->has_plasticity ? 0 : CREAK_FORCE;
}

static void set_scales(truck_fields *in, truck_defaults *d) {
    d->spring_scale = rs_truck_real(in, BEAMS_SPRING);
    d->damping_scale = rs_truck_real(in, BEAMS_DAMPING);
    d->deform_scale = rs_truck_real(in, BEAMS_DEFORM);
    d->strength_scale = rs_truck_real(in, BEAMS_STRENGTH);
}

static void set_nodes(truck_fields *in, truck_defaults *d) {
    d->load = value_of(in, NODES_LOAD, BUILT_IN.load, BUILT_IN.load);
    d->friction = value_of(in, NODES_FRICTION, BUILT_IN.friction, BUILT_IN.friction);
    d->volume = value_of(in, NODES_VOLUME, BUILT_IN.volume, BUILT_IN.volume);
    d->area = value_of(in, NODES_AREA, BUILT_IN.area, BUILT_IN.area);
    if (in->count > NODES_OPTIONS)
        d->node_options = rs_truck_options(in, NODES_OPTIONS, TRUCK_NODE_OPTIONS, TRUCK_IDLE_NODE_OPTIONS);
}

static void set_inertia(truck_fields *in, truck_defaults *d) {
    rs_truck_read_inertia(in, FIELD_VALUE, &d->inertia);
    if (d->inertia.start_pace < 0 || d->inertia.stop_pace < 0)
        d->inertia = BUILT_IN.inertia;
}

bool rs_truck_apply_directive(truck_fields *in, truck_defaults *d) {
    switch (in->line->keyword) {
    case KEY_SET_BEAM_DEFAULTS:
        set_beams(in, d);
        return true;
    case KEY_SET_BEAM_DEFAULTS_SCALE:
        set_scales(in, d);
        return true;
    case KEY_SET_NODE_DEFAULTS:
        set_nodes(in, d);
        return true;
    case KEY_SET_INERTIA_DEFAULTS:
        set_inertia(in, d);
        return true;
    case KEY_SET_DEFAULT_MINIMASS:
        d->min_mass = rs_truck_real(in, FIELD_VALUE);
        d->has_min_mass = true;
        return true;
    case KEY_DETACHER_GROUP:
        d->detacher_group = rs_slice_is_any_case(rs_truck_field(in, FIELD_VALUE), "end")
                                ? 0
                                : rs_truck_integer(in, FIELD_VALUE);
        return true;
    case KEY_ENABLE_ADVANCED_DEFORMATION:
        d->is_advanced = true;
        return true;
    case KEY_SET_MANAGEDMATERIALS_OPTIONS:
        d->is_two_sided = !rs_slice_starts(rs_truck_field(in, FIELD_VALUE), "0");
        return true;
    default:
        return false;
    }
}
