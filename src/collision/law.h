// The contact law, for kernels. It never moves a node: it gives the force that cancels what presses the node
// in, takes most of its closing speed and some of its depth, and holds or brakes it sideways.
#ifndef RS_COLLISION_LAW_H
#define RS_COLLISION_LAW_H

#include "collision/stribeck.h"

#define CLOSING_REMOVED 0.8f // of the closing speed, at each step
#define DEPTH_REMOVED 0.2f   // of the depth, until the node moves outwards
#define RESTING_SPEED 1e-4f  // m/s: slower than this is not yet moving outwards
#define FIRM_DEPTH 2e-4f     // m at which a node rests in firm contact
#define MUD_GRAVITY 9.807f   // m/s^2, whatever the world's
#define STEP_RATE ((float)RIGSIM_STEPS_PER_SECOND)

// A vector, split along a normal and across it.
typedef struct split {
    wide along;
    wide3 across;
} split;

RS_INLINE split split_by(wide3 normal, wide3 vector) {
    wide along = w3_dot(vector, normal);
    return (split){along, w3_sub(vector, w3_scale(normal, along))};
}

RS_INLINE wide push_speed(const rs_contacts *batch, wide depth) {
    return w_mul(w_min(depth, w_load(&batch->push_limit)), w_all(DEPTH_REMOVED * STEP_RATE));
}

// The force that changes the speed along the normal by `change`, or by more if the node is short of room.
RS_INLINE wide solid_reaction(const rs_contacts *batch, wide depth, wide change, wide speed_out,
                              wide force_out) {
    wide to_stop_in_time = w_sub(w_mul(w_load(&batch->room), w_all(-STEP_RATE)), speed_out);
    change = w_select(w_at_least(depth, w_all(0)), w_max(change, to_stop_in_time), to_stop_in_time);
    return w_max(w_sub(w_mul(w_mul(w_load(&batch->mass), w_all(STEP_RATE)), change), force_out), w_all(0));
}

RS_INLINE wide3 friction(const rs_surface_lanes *surface, stribeck curve, wide load, wide3 sliding, wide slip,
                         wide3 pull, wide stopping, wide scale) {
    wide limit = w_mul(curve.holding, load);
    wide_mask sticks =
        w_both(w_both(w_less(slip, w_load(&surface->adhesion_speed)), w_greater(load, w_all(0))),
               w_at_most(w3_dot(pull, pull), w_mul(limit, limit)));

    // One exponential serves both states.
    wide share = w_mul(slip, w_load(&surface->per_adhesion_speed));
    wide decay = decay_of(w_select(sticks, share, fading(curve, slip)));
    wide sticking = w_mul(curve.holding, sticking_share(share, decay));
    wide slipping = sliding_coefficient(curve, slip, decay);

    wide braking = w_mul(w_select(sticks, sticking, slipping), w_div(load, slip));
    // Grip that has been scaled up may stop a node, but does not turn it back.
    braking = w_min(braking, w_max(stopping, w_div(braking, scale)));
    wide3 held = {w_keep(sticks, pull.x), w_keep(sticks, pull.y), w_keep(sticks, pull.z)};
    return w3_add_scaled(held, sliding, braking);
}

// The force that would stop the node in this step, as far as the coefficient allows.
RS_INLINE wide3 firm_friction(stribeck curve, wide load, wide slip, wide3 to_stop) {
    wide most = w_mul(load, sliding_coefficient(curve, slip, decay_of(fading(curve, slip))));
    return w3_scale(to_stop, w_min(w_div(most, w3_length(to_stop)), w_all(1)));
}

// Applies the nodes' own curves to the surface's, and returns what their loads leave of their grip.
RS_INLINE wide apply_curves(const rs_actor *actor, const rs_contacts *batch, wide reaction, stribeck *curve) {
    const rs_grip *grip = actor->rig->collision->grip;
    rs_floats holding, kinetic, viscous, per_speed, exponent, fade, least;
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        uint32_t quad = rs_contact_quad(batch, lane);
        const rs_grip_curve *own = &grip->curves[quad];
        rs_grip_factors factors = rs_grip_factors_at(actor, grip, quad, batch->surfaces[lane]);
        holding.lane[lane] = factors.static_friction, kinetic.lane[lane] = factors.sliding_friction;
        viscous.lane[lane] = factors.viscous_friction, per_speed.lane[lane] = factors.per_stribeck_speed;
        exponent.lane[lane] = own->exponent, fade.lane[lane] = own->fade, least.lane[lane] = own->least;
    }
    *curve = (stribeck){w_mul(curve->holding, w_load(&holding)),
                        w_mul(curve->kinetic, w_load(&kinetic)),
                        w_mul(curve->viscous, w_load(&viscous)),
                        w_mul(curve->per_speed, w_load(&per_speed)),
                        w_select(w_greater(w_load(&exponent), w_all(0)), w_load(&exponent), curve->exponent),
                        curve->has_odd_exponent || grip->has_exponents};
    return w_max(w_load(&least), w_sub(w_all(1), w_mul(w_load(&fade), reaction)));
}

// The drag and buoyancy of a power-law fluid. Drag is limited to what stops the node, so it never reverses.
static wide3 mud_force(const rs_actor *actor, const rs_contacts *batch, const rs_surface_lanes *surface,
                       wide3 velocity) {
    rs_floats areas, volumes;
    for (uint32_t lane = 0; lane < RS_LANES; lane++) {
        const rs_node_traits *traits = &actor->rig->collision->traits[rs_contact_quad(batch, lane)];
        areas.lane[lane] = traits->area, volumes.lane[lane] = traits->volume;
    }
    wide zero = w_all(0), one = w_all(1), area = w_load(&areas), depth = w_load(&batch->depth);
    wide3 normal = w3_load(&batch->normal);
    wide speed = w3_length(velocity), speed_out = w3_dot(velocity, normal);
    wide force_out = w3_dot(w3_load(&batch->force), normal), flow_index = w_load(&surface->mud_flow_index);

    wide viscosity = w_mul(w_load(&surface->mud_consistency), w_pow(speed, w_sub(flow_index, one)));
    viscosity =
        w_min(viscosity, w_div(w_mul(w_load(&batch->mass), w_all(STEP_RATE)), w_max(area, w_all(1e-3f))));
    wide share = w_min(w_mul(speed, w_load(&surface->per_adhesion_speed)), one);
    wide relief =
        w_mul(w_mul(viscosity, w_max(speed_out, zero)),
              w_mul(w_max(w_sub(one, w_load(&surface->mud_anisotropy)), zero), w_mul(share, share)));

    // Mud that thins with shear can stop a node sinking, but does not lift it.
    wide buoyancy =
        w_mul(w_mul(w_all(MUD_GRAVITY), w_load(&surface->mud_density)), w_mul(depth, w_load(&volumes)));
    wide_mask only_holds =
        w_both(w_less(flow_index, one), w_both(w_at_least(speed_out, zero), w_less(force_out, zero)));
    buoyancy = w_select(only_holds, w_min(buoyancy, w_negate(force_out)), buoyancy);

    wide3 force =
        w3_sub(w3_scale(normal, w_add(relief, buoyancy)), w3_scale(velocity, w_mul(viscosity, area)));
    wide_mask in_mud = w_both(w_greater(w_load(&surface->mud_depth), zero), w_at_least(depth, zero));
    return (wide3){w_keep(in_mud, force.x), w_keep(in_mud, force.y), w_keep(in_mud, force.z)};
}

// Fills in the batch's results. Lanes past its count get no force. The last two arguments are constants for
// the usual law, so that it pays nothing for the others.
RS_INLINE void contact_law(const rs_actor *actor, rs_contacts *batch, const rs_surface_lanes *surface,
                           bool has_curves, bool is_firm) {
    static const rs_floats LANE_NUMBERS = {{0, 1, 2, 3, 4, 5, 6, 7}};
    wide3 normal = w3_load(&batch->normal);
    wide3 velocity =
        w3_sub(w3_fetch(actor->nodes.velocity, &batch->nodes), w3_load(&batch->surface_velocity));
    split motion = split_by(normal, velocity), gathered = split_by(normal, w3_load(&batch->force));

    wide solid_depth = w_sub(w_load(&batch->depth), w_load(&surface->mud_depth));
    wide change =
        is_firm
            ? w_sub(push_speed(batch, w_max(w_sub(solid_depth, w_all(FIRM_DEPTH)), w_all(0))), motion.along)
            : w_keep(w_less(motion.along, w_all(RESTING_SPEED)),
                     w_sub(push_speed(batch, solid_depth), w_mul(motion.along, w_all(CLOSING_REMOVED))));
    wide reaction = solid_reaction(batch, solid_depth, change, motion.along, gathered.along);

    wide scale = w_all(rs_control(actor, RIGSIM_CONTROL_GRIP_SCALE, 0));
    wide grip = w_mul(w_mul(w_load(&surface->strength), w_load(&batch->friction)), scale);
    stribeck curve = curve_of(surface);
    if (has_curves)
        grip = w_mul(grip, apply_curves(actor, batch, reaction, &curve));
    wide slip = w3_length(motion.across), load = w_mul(reaction, grip);
    wide stopping = w_mul(w_load(&batch->mass), w_all(STEP_RATE)); // N s/m
    wide3 to_stop = w3_add_scaled(gathered.across, motion.across, stopping);
    wide3 force = w3_sub(w3_scale(normal, reaction),
                         is_firm ? firm_friction(curve, load, slip, to_stop)
                                 : friction(surface, curve, load, motion.across, slip, gathered.across,
                                            stopping, w_max(scale, w_all(1))));
    if (RS_RARELY(surface->has_mud)) {
        wide3 mud = mud_force(actor, batch, surface, velocity);
        force = w3_add(force, mud);
        reaction = w_add(reaction, w_max(w3_dot(mud, normal), w_all(0)));
    }

    wide_mask used = w_less(w_load(&LANE_NUMBERS), w_all((float)batch->count));
    w3_store(&batch->force, (wide3){w_keep(used, force.x), w_keep(used, force.y), w_keep(used, force.z)});
    w_store(&batch->reaction, reaction);
    w_store(&batch->slip, slip);
    w_store(&batch->closing, w_negate(motion.along));
    batch->pressed = w_bits(w_both(used, w_greater(reaction, w_all(0))));
    batch->hit = batch->pressed & w_bits(w_at_most(motion.along, w_all(-RS_IMPACT_SPEED)));
}

#endif
