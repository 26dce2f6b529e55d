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
    d->spring = value_of(in, 0, d->spring, BUILT_IN.spring);
    d->damping = value_of(in, 1, d->damping, BUILT_IN.damping);
    d->deform = value_of(in, 2, d->deform, BUILT_IN.deform);
    d->strength = value_of(in, 3, d->strength, BUILT_IN.strength);
    d->diameter = value_of(in, 4, d->diameter, BUILT_IN.diameter);
    if (in->count > 5)
        d->material = rs_truck_field_text(in, 5);
    if (in->count > 6) {
        float plasticity = rs_truck_real_or(in, 6, d->has_plasticity ? d->plasticity : -1);
        d->plasticity = rs_max(plasticity, 0);
        d->has_plasticity |= plasticity >= 0;
    }
    if (d->is_advanced)
        d->least_deform = d->has_plasticity ? 0 : CREAK_FORCE;
}

static void set_scales(truck_fields *in, truck_defaults *d) {
    d->spring_scale = rs_truck_real(in, 0);
    d->damping_scale = rs_truck_real(in, 1);
    d->deform_scale = rs_truck_real(in, 2);
    d->strength_scale = rs_truck_real(in, 3);
}

static void set_nodes(truck_fields *in, truck_defaults *d) {
    d->load = value_of(in, 0, BUILT_IN.load, BUILT_IN.load);
    d->friction = value_of(in, 1, BUILT_IN.friction, BUILT_IN.friction);
    d->volume = value_of(in, 2, BUILT_IN.volume, BUILT_IN.volume);
    d->area = value_of(in, 3, BUILT_IN.area, BUILT_IN.area);
    if (in->count > 4)
        d->node_options = rs_truck_options(in, 4, TRUCK_NODE_OPTIONS, TRUCK_IDLE_NODE_OPTIONS);
}

static void set_inertia(truck_fields *in, truck_defaults *d) {
    rs_truck_read_inertia(in, 0, &d->inertia);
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
        d->min_mass = rs_truck_real(in, 0);
        d->has_min_mass = true;
        return true;
    case KEY_DETACHER_GROUP:
        d->detacher_group = rs_slice_is_any_case(rs_truck_field(in, 0), "end") ? 0 : rs_truck_integer(in, 0);
        return true;
    case KEY_ENABLE_ADVANCED_DEFORMATION:
        d->is_advanced = true;
        return true;
    case KEY_SET_MANAGEDMATERIALS_OPTIONS:
        d->is_two_sided = !rs_slice_starts(rs_truck_field(in, 0), "0");
        return true;
    default:
        return false;
    }
}
