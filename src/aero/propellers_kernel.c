// Propeller blades, eight at a time: the air's force on each blade's five elements, and the engine's drive.
#include "aero/model.h"
#include "aero/polar_lookup.h"

#define PROFILE_DRAG_FACTOR 4.0f // a blade's drag over its airfoil's
#define FRICTION_PER_RPM 0.1f    // N at each tip
#define CORRECTED_RPM 100.0f     // below it, the beams lose too little energy to matter
#define MAX_CORRECTION 1000.0f   // N at each tip
#define LEAST_HUB_SPEED 1.0f     // m/s that the drag of a dead propeller reckons with
#define BEARING_DRAG 2.0f        // m/s^2 at the tips of a dead propeller...
#define BEARING_RATE 2.0f        // ...or this many times their speed, if less
#define DEAD_DRAG (2.0f / 15)    // m^3/s: times the density, the N s/m on a dead tip that does not spin
// For air that runs along a blade: the least squared speed across it, in m^2/s^2 and as a share of the whole.
#define LEAST_CROSSFLOW 1e-12f
#define LEAST_CROSSFLOW_SHARE 1e-6f

enum {
    ELEMENTS = 5,
};

static const float element_station[ELEMENTS] = {11.0f / 12, 9.0f / 12, 7.0f / 12, 5.0f / 12, 3.0f / 12};
static const float element_twist[ELEMENTS] = {-5 * RS_DEGREE, -1 * RS_DEGREE, 3 * RS_DEGREE, 12 * RS_DEGREE,
                                              25 * RS_DEGREE};

typedef struct blades {
    wide3 ahead, outward, travel; // unit
    wide3 hub_flow;               // m/s of air past the hub
    wide3 swing;                  // m/s of the tip about the hub
    wide density;
} blades;

typedef struct blade_forces {
    wide3 tip, hub;
} blade_forces;

// A value for each of the block's two propellers, in all the lanes of its blades.
RS_INLINE wide by_propeller(float first, float second) {
    static const rs_floats which = {{0, 0, 0, 0, 1, 1, 1, 1}};
    return w_select(w_less(w_load(&which), w_all(0.5f)), w_all(first), w_all(second));
}

RS_INLINE float sum_of_blades(const rs_floats *values, uint32_t propeller) {
    const float *blade = values->lane + (size_t)propeller * RS_MAX_BLADES;
    return (blade[0] + blade[1]) + (blade[2] + blade[3]);
}

RS_INLINE blades measure(const rs_nodes *nodes, const rs_blade_block *block, const rs_air_engine *engines) {
    rs_local_air first = engines[0].air, second = engines[1].air;
    wide3 wind = {by_propeller(first.wind.x, second.wind.x), by_propeller(first.wind.y, second.wind.y),
                  by_propeller(first.wind.z, second.wind.z)};
    wide3 hub = w3_fetch(nodes->position, &block->hubs);
    wide3 hub_velocity = w3_fetch(nodes->velocity, &block->hubs);
    blades now;
    now.ahead = w3_unit(w3_sub(hub, w3_fetch(nodes->position, &block->axis_nodes)));
    now.outward = w3_unit(w3_sub(w3_fetch(nodes->position, &block->tips), hub));
    now.travel = w3_cross(now.ahead, now.outward);
    now.hub_flow = w3_sub(wind, hub_velocity);
    now.swing = w3_sub(w3_fetch(nodes->velocity, &block->tips), hub_velocity);
    now.density = by_propeller(first.density, second.density);
    return now;
}

// How the air meets each element.
typedef struct element_flows {
    rs_floats speeds[ELEMENTS];      // m/s
    rs_floats lift_speeds[ELEMENTS]; // m/s: the speed squared, over its part across the blade
    polar_place places[ELEMENTS];
} element_flows;

// The flow at station x is the hub's less x times the swing, so each product with it is linear in x. The
// loops are short so that the processor can overlap their long chains of arithmetic.
RS_INLINE void meet_air(element_flows *air, const blades *now, const rs_blade_block *block, wide pitch) {
    wide hub_ahead = w3_dot(now->hub_flow, now->ahead), swing_ahead = w3_dot(now->swing, now->ahead);
    wide hub_travel = w3_dot(now->hub_flow, now->travel), swing_travel = w3_dot(now->swing, now->travel);
    rs_floats angles[ELEMENTS];
#pragma GCC unroll 1
    for (int i = 0; i < ELEMENTS; i++) {
        wide x = w_all(element_station[i]);
        wide inflow =
            w_atan2(w_sub(hub_ahead, w_mul(x, swing_ahead)), w_sub(w_mul(x, swing_travel), hub_travel));
        w_store(&angles[i], w_add(inflow, w_add(pitch, w_all(element_twist[i]))));
    }
#pragma GCC unroll 1
    for (int i = 0; i < ELEMENTS; i++)
        polar_find(&air->places[i], &block->polars, w_load(&angles[i]));

    wide hub_outward = w3_dot(now->hub_flow, now->outward), swing_outward = w3_dot(now->swing, now->outward);
    for (int i = 0; i < ELEMENTS; i++) {
        wide x = w_all(element_station[i]), along = w_sub(hub_outward, w_mul(x, swing_outward));
        wide3 flow = w3_sub(now->hub_flow, w3_scale(now->swing, x));
        wide square = w3_dot(flow, flow);
        wide least = w_add_product(w_all(LEAST_CROSSFLOW), square, w_all(LEAST_CROSSFLOW_SHARE));
        w_store(&air->speeds[i], w_sqrt(square));
        w_store(&air->lift_speeds[i],
                w_div(square, w_sqrt(w_max(w_sub(square, w_mul(along, along)), least))));
    }
}

// For the same reason the elements need only add up scalars, which scale four fixed vectors at the end.
RS_INLINE blade_forces blade_elements(const blades *now, const rs_blade_block *block, const rs_polar *polars,
                                      wide pitch, wide working) {
    element_flows air;
    meet_air(&air, now, block, pitch);

    // Sums over the elements of drag and lift, times x to the power 0, 1 and 2.
    wide3 drag = w3_zero(), lift = drag;
    for (int i = 0; i < ELEMENTS; i++) {
        wide x = w_all(element_station[i]);
        wide3 coefficients = polar_read(polars, &air.places[i]);
        wide factor = w_add_product(w_all(PROFILE_DRAG_FACTOR), coefficients.y, w_load(&block->induced));
        wide d = w_mul(w_mul(coefficients.y, factor), w_load(&air.speeds[i])), dx = w_mul(d, x);
        wide l = w_mul(coefficients.x, w_load(&air.lift_speeds[i])), lx = w_mul(l, x);
        drag = w3_add(drag, (wide3){d, dx, w_mul(dx, x)});
        lift = w3_add(lift, (wide3){l, lx, w_mul(lx, x)});
    }

    wide scale = w_mul(w_mul(now->density, w_load(&block->area)), w_mul(working, w_all(0.5f)));
    drag = w3_scale(drag, scale);
    lift = w3_scale(lift, scale);
    wide3 hub_lift = w3_cross(now->hub_flow, now->outward), swing_lift = w3_cross(now->swing, now->outward);
    wide3 whole = w3_sub(w3_add_scaled(w3_scale(now->hub_flow, drag.x), hub_lift, lift.x),
                         w3_add_scaled(w3_scale(now->swing, drag.y), swing_lift, lift.y));
    wide3 tip = w3_sub(w3_add_scaled(w3_scale(now->hub_flow, drag.y), hub_lift, lift.y),
                       w3_add_scaled(w3_scale(now->swing, drag.z), swing_lift, lift.z));
    return (blade_forces){tip, w3_sub(whole, tip)};
}

// A dead propeller does not windmill. Its tips drag, the more so the slower it flies, and its bearing
// brings it to rest.
RS_INLINE wide3 dead_drag(const blades *now, const rs_blade_block *block) {
    wide3 flow = w3_sub(now->hub_flow, now->swing);
    wide mass = w_load(&block->mass), hub_speed = w_max(w3_length(now->hub_flow), w_all(LEAST_HUB_SPEED));
    wide rate = w_div(w_mul(w_mul(now->density, w_all(DEAD_DRAG)), w3_length(flow)), hub_speed);
    rate = w_min(rate, w_mul(mass, w_all(0.5f / RS_STEP_SECONDS)));
    wide slowing = w_mul(w3_dot(now->swing, now->travel), w_all(-BEARING_RATE));
    slowing = w_limit(slowing, w_all(BEARING_DRAG));
    return w3_add_scaled(w3_scale(flow, rate), now->travel, w_mul(slowing, mass));
}

// The force that turns each tip. A fast ring of nodes loses energy in its beams, so the energy that a rigid
// rotor would have is kept beside it, and a limited further force makes up the difference.
static float drive(rs_air_engine *engine, const rs_rotor *rotor, float air_force) {
    float spin = engine->spin, rpm = spin * RIGSIM_RPM_PER_RADIAN;
    float actual_energy = rotor->inertia / 2 * spin * spin;
    if (!engine->running) {
        engine->energy = rs_holdable(actual_energy);
        return 0;
    }
    float force = rs_propeller_torque(engine) * rotor->per_arm - FRICTION_PER_RPM * rpm;
    float travel = spin * rotor->radius * RS_STEP_SECONDS;
    engine->energy = rs_holdable(engine->energy + travel * (force * (float)rotor->blades + air_force));
    if (rpm > CORRECTED_RPM) {
        float correction = (engine->energy - actual_energy) / (travel * (float)rotor->blades);
        force += rs_limit(correction, MAX_CORRECTION);
    }
    return force;
}

// One unbalanced force, which turns the airframe the same way as the propeller.
static void push_couple_node(rs_actor *actor, uint32_t propeller) {
    const rigsim_propeller *row = &actor->rig->aero->propellers[propeller];
    rs_vec hub = rs_node_position(actor, row->hub);
    rs_vec round = rs_cross(rs_sub(hub, rs_node_position(actor, row->axis_node)),
                            rs_sub(rs_node_position(actor, row->couple_node), hub));
    float force = rs_propeller_torque(&actor->aero->propellers[propeller]) /
                  actor->rig->aero->rotors[propeller].couple_radius;
    rs_node_push(actor, row->couple_node, rs_scale(rs_unit(round), force));
}

RS_INLINE void step_block(rs_actor *actor, const rs_blade_block *block, uint32_t first) {
    const rs_aero_model *model = actor->rig->aero;
    rs_air_engine *engines = &actor->aero->propellers[first];
    blades now = measure(&actor->nodes, block, engines);
    wide present = w_load(&block->present), working = by_propeller(engines[0].running, engines[1].running);
    blade_forces forces = {w3_zero(), w3_zero()};
    if (engines[0].running || engines[1].running) {
        forces = blade_elements(&now, block, model->polars, by_propeller(engines[0].pitch, engines[1].pitch),
                                working);
        w3_add_at(actor->nodes.force, &block->hubs, forces.hub);
    }

    rs_floats tip_speeds, thrusts, air_forces;
    w_store(&tip_speeds, w_mul(w3_length(now.swing), present));
    w_store(&thrusts, w3_dot(w3_add(forces.tip, forces.hub), now.ahead));
    w_store(&air_forces, w3_dot(forces.tip, now.travel));
    float drives[RS_PROPELLERS_PER_BLOCK] = {0};
    bool any_dead = false;
    for (uint32_t i = 0; i < RS_PROPELLERS_PER_BLOCK && first + i < model->propeller_count; i++) {
        const rs_rotor *rotor = &model->rotors[first + i];
        engines[i].spin = rs_snap(rs_clamp(sum_of_blades(&tip_speeds, i) * rotor->per_arm, 0, RS_MAX_SPIN));
        engines[i].thrust_sum = rs_holdable(engines[i].thrust_sum + sum_of_blades(&thrusts, i));
        drives[i] = drive(&engines[i], rotor, sum_of_blades(&air_forces, i));
        any_dead |= !engines[i].running;
        if (engines[i].running && rotor->couple_radius > 0)
            push_couple_node(actor, first + i);
    }

    wide3 tip = w3_add_scaled(forces.tip, now.travel, w_mul(by_propeller(drives[0], drives[1]), present));
    if (any_dead)
        tip = w3_add_scaled(tip, dead_drag(&now, block), w_sub(w_all(1), working));
    w3_add_at(actor->nodes.force, &block->tips, tip);
}

void RS_KERNEL(rs_propellers_step)(rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    for (uint32_t i = 0; i < rs_blade_blocks_for(model->propeller_count); i++)
        step_block(actor, &model->blade_blocks[i], i * RS_PROPELLERS_PER_BLOCK);
}
