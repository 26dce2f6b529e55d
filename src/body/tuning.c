// The run-time scales of the suspension.
//
// A beam that is scaled up would be too stiff or too damped for its nodes. So it also gains inertia along its
// own line, in step with what it has gained: that is the implicit form of the added rates, and stable at any
// scale. Inertia bears no steady load, and keeps momentum.
#include "body/body.h"
#include "body/structure.h"
#include "rig/vibration.h"

#include <rigsim/structure.h>

static const float INERTIA_MARGIN = 2;   // over what is only just stable, and would ring
static const float CONVERGED = 0.01f;    // of the greatest force
static const float SUDDEN_SCALE = 2;     // of the springs, up to which it acts at once
static const float STIFFENING_RATE = 10; // 1/s, beyond that
static const float SQUEEZED_GAS = 4;     // times its rate at rest: it has that at half its volume

enum {
    MOST_SWEEPS = 16, // beams that share a node are solved in turn
};

typedef struct rs_tuned_beam {
    uint32_t beam;
    float spring_mass, damper_mass; // kg that its own rates need: k dt^2 / 4 and d dt / 2
} rs_tuned_beam;

typedef struct rs_tuning_model {
    rs_tuned_beam *beams;
    uint32_t count;
} rs_tuning_model;

// One beam's added inertia. These are scratch for one step.
typedef struct rs_tuning {
    uint32_t a, b;
    rs_vec direction; // from b to a
    float resistance; // N s/m: the inertia over the step
    float force;      // N, on a
} rs_tuning;

typedef struct rates {
    float spring, damping;
} rates;

static rates steepest_of_stroke(const rigsim_shock *shock, const rigsim_stroke *stroke) {
    if (shock->law == RIGSIM_SHOCK_TWO_SPEED)
        return (rates){stroke->spring,
                       stroke->damping * rs_max(rs_max(stroke->slow_factor, stroke->fast_factor), 1)};
    rates most = {stroke->spring * (1 + rs_max(stroke->spring_progression, 0)),
                  stroke->damping * (1 + rs_max(stroke->damping_progression, 0))};
    if (shock->law == RIGSIM_SHOCK_CUSHIONED) {
        most.spring *= 1 + rs_max(shock->rebound.spring_progression, 0);
        most.damping *= 1 + rs_max(shock->rebound.damping_progression, 0);
    }
    return most;
}

static float rate_of_gas(const rigsim_gas_spring *gas, float length) {
    float push = rs_bounded(gas->area * (gas->pressure + RS_ATMOSPHERE));
    return length > 0 ? rs_bounded(push * gas->squeeze / length) : 0;
}

// The greatest rates that each beam's law gives it and the controls scale. They stay 0 for any other beam.
static void find_steepest(const rigsim_rig *rig, rates *most) {
    for (uint32_t i = 0; i < rig->beam_count; i++)
        if (rig->beams[i].flags & RIGSIM_BEAM_SUSPENSION)
            most[i] = (rates){rig->beams[i].spring, rig->beams[i].damping};
    const rigsim_strut *strut = rs_desc_rows(rig->desc, RIGSIM_TABLE_STRUTS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_STRUTS); i++, strut++)
        if (rig->beams[strut->beam].flags & RIGSIM_BEAM_SUSPENSION)
            most[strut->beam].damping = rs_max(rs_max(strut->compression.slow, strut->compression.fast),
                                               rs_max(strut->rebound.slow, strut->rebound.fast));
    const rigsim_gas_spring *gas = rs_desc_rows(rig->desc, RIGSIM_TABLE_GAS_SPRINGS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_GAS_SPRINGS); i++, gas++)
        if (rig->beams[gas->beam].flags & RIGSIM_BEAM_SUSPENSION)
            most[gas->beam].spring += SQUEEZED_GAS * rate_of_gas(gas, rig->beams[gas->beam].rest_length);
    const rigsim_shock *shock = rs_desc_rows(rig->desc, RIGSIM_TABLE_SHOCKS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_SHOCKS); i++, shock++) {
        rates in = steepest_of_stroke(shock, &shock->compression),
              out = steepest_of_stroke(shock, &shock->rebound);
        most[shock->beam] = (rates){rs_max(in.spring, out.spring), rs_max(in.damping, out.damping)};
    }
}

// Rates beyond what its nodes bear are never met for long, even unscaled.
static rs_tuned_beam weigh(const rigsim_rig *rig, uint32_t index, rates most) {
    const rigsim_beam *beam = &rig->beams[index];
    const rigsim_node *a = &rig->nodes[beam->a], *b = &rig->nodes[beam->b];
    float borne = a->flags & RIGSIM_NODE_FIXED   ? b->mass
                  : b->flags & RIGSIM_NODE_FIXED ? a->mass
                                                 : rs_min(a->mass, b->mass);
    return (rs_tuned_beam){index, rs_clamp(most.spring * (RS_STEP_SECONDS * RS_STEP_SECONDS / 4), 0, borne),
                           rs_clamp(most.damping * (float)rs_damper_weight(beam), 0, borne)};
}

static bool is_tuned(const rigsim_rig *rig, uint32_t beam, const rates *most) {
    return (most[beam].spring > 0 || most[beam].damping > 0) && rs_beam_holds(&rig->beams[beam]);
}

static void list_beams(rigsim_rig *rig, const rates *most) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < rig->beam_count; i++)
        count += is_tuned(rig, i, most);
    if (!count)
        return;
    rs_tuning_model *model = RS_TAKE(&rig->pool, rs_tuning_model, 1);
    rs_tuned_beam *beams = RS_TAKE(&rig->pool, rs_tuned_beam, count);
    if (rig->pool.failed)
        return;
    *model = (rs_tuning_model){beams, count};
    for (uint32_t i = 0; i < rig->beam_count; i++)
        if (is_tuned(rig, i, most))
            *beams++ = weigh(rig, i, most[i]);
    rig->tuning = model;
}

static void compile(rigsim_rig *rig, rs_log *log) {
    (void)log;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    rates *most = RS_TAKE(&scratch, rates, rig->beam_count);
    if (!scratch.failed) {
        find_steepest(rig, most);
        list_beams(rig, most);
    }
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    if (actor->rig->tuning)
        actor->tuning = RS_CARVE(carver, rs_tuning, actor->rig->tuning->count);
}

const rs_family rs_tuning_family = {.topic = RS_TOPIC_BODY, .compile = compile, .lay_out = lay_out};

// A loaded spring that stiffened tenfold at once would drive its seat through its stop before the vehicle
// rose.
void rs_ease_springs(rs_actor *actor) {
    rs_controls *controls = &actor->controls;
    uint32_t at = actor->rig->first_control[RIGSIM_CONTROL_SPRING_SCALE];
    float most = rs_max(controls->previous[at] + STIFFENING_RATE * RS_TICK_SECONDS, SUDDEN_SCALE);
    if (controls->present[at] > most) {
        controls->present[at] = most;
        controls->unsettled = RS_TICKS_TO_SETTLE;
    }
}

// Shocks, and the dampers of struts, read the controls for themselves.
void rs_scale_suspension(rs_actor *actor) {
    float spring = rs_control(actor, RIGSIM_CONTROL_SPRING_SCALE, 0);
    float damping = rs_control(actor, RIGSIM_CONTROL_DAMPING_SCALE, 0);
    for (uint32_t i = 0; i < actor->rig->beam_count; i++) {
        const rigsim_beam *beam = &actor->rig->beams[i];
        if (beam->flags & RIGSIM_BEAM_SUSPENSION)
            rs_beam_set_rates(actor, i, beam->spring * spring, beam->damping * damping);
    }
}

// Returns how many beams have gained inertia.
static uint32_t gather(rs_actor *actor, float extra_spring, float extra_damping) {
    const rs_tuning_model *model = actor->rig->tuning;
    uint32_t count = 0;
    for (const rs_tuned_beam *tuned = model->beams; tuned < model->beams + model->count; tuned++) {
        const rigsim_beam *beam = &actor->rig->beams[tuned->beam];
        float mass = extra_spring * tuned->spring_mass + extra_damping * tuned->damper_mass;
        if (mass > 0 && !rs_beam_is_broken(actor, tuned->beam))
            actor->tuning[count++] =
                (rs_tuning){beam->a, beam->b, rs_unit(rs_node_span(actor, beam->b, beam->a)),
                            mass * (INERTIA_MARGIN * RIGSIM_STEPS_PER_SECOND), 0};
    }
    return count;
}

// Returns by how much its force has changed.
static float resist(rs_actor *actor, rs_tuning *line) {
    float on_a = rs_node_mobility(actor, line->a), on_b = rs_node_mobility(actor, line->b);
    float gain = on_a * rs_dot(rs_node_force(actor, line->a), line->direction) -
                 on_b * rs_dot(rs_node_force(actor, line->b), line->direction); // m/s in this step
    float change = -(line->resistance * gain + line->force) / (1 + line->resistance * (on_a + on_b));
    line->force += change;
    rs_node_push(actor, line->a, rs_scale(line->direction, change));
    rs_node_push(actor, line->b, rs_scale(line->direction, -change));
    return fabsf(change);
}

void rs_steady_suspension(rs_actor *actor) {
    float extra_spring = rs_max(rs_control(actor, RIGSIM_CONTROL_SPRING_SCALE, 0) - 1, 0);
    float extra_damping = rs_max(rs_control(actor, RIGSIM_CONTROL_DAMPING_SCALE, 0) - 1, 0);
    uint32_t count = extra_spring + extra_damping > 0 ? gather(actor, extra_spring, extra_damping) : 0;
    for (int sweep = 0; count && sweep < MOST_SWEEPS; sweep++) {
        float changed = 0, greatest = 0;
        for (rs_tuning *line = actor->tuning; line < actor->tuning + count; line++) {
            changed = rs_max(resist(actor, line), changed);
            greatest = rs_max(fabsf(line->force), greatest);
        }
        if (changed <= CONVERGED * greatest)
            return;
    }
}
