// Chooses how a rig's nodes and signals are sent.
#include "world/net/update.h"

#include <rigsim/rigsim.h>

static const float SHORTEST_AXIS = 0.02f; // m: the quantum would hide the direction of a shorter one

enum {
    DIAL_BITS = 10,    // of mantissa: a part in two thousand
    EXACT_BITS = 23,   // all of a float's
    MOST_SWITCHES = 16 // indices of a whole signal that are worth sending every time
};

// What a puppet works out from its own nodes and beams.
static const uint32_t OWN_SIGNALS[] = {
    RIGSIM_SIGNAL_SPEED,
    RIGSIM_SIGNAL_FORWARD_SPEED,
    RIGSIM_SIGNAL_HEADING,
    RIGSIM_SIGNAL_PITCH,
    RIGSIM_SIGNAL_ROLL,
    RIGSIM_SIGNAL_BANK,
    RIGSIM_SIGNAL_MASS,
    RIGSIM_SIGNAL_BROKEN_BEAMS,
    RIGSIM_SIGNAL_G_FORCE,
    RIGSIM_SIGNAL_SPECIFIC_FORCE,
    RIGSIM_SIGNAL_ANGULAR_VELOCITY,
    RIGSIM_SIGNAL_WHEEL_SPEED,
    RIGSIM_SIGNAL_WHEEL_ANGLE,
    RIGSIM_SIGNAL_LINKED_MASS,
    RIGSIM_SIGNAL_AIRSPEED,
    RIGSIM_SIGNAL_ALTITUDE,
    RIGSIM_SIGNAL_VERTICAL_SPEED,
    RIGSIM_SIGNAL_INDICATED_AIRSPEED,
    RIGSIM_SIGNAL_KEEL_CLEARANCE,
    RIGSIM_SIGNAL_CONTACT_PAIRS,
    RIGSIM_SIGNAL_CONTACT_TOUCHES,
    RIGSIM_SIGNAL_INDICATING,
    RIGSIM_SIGNAL_PUPPET_RESERVE,
    RIGSIM_SIGNAL_SLIP_ANGLE,
    RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE,
    RIGSIM_SIGNAL_WHEEL_SLIP_RATIO,
    RIGSIM_SIGNAL_WHEEL_TRAVEL,
    RIGSIM_SIGNAL_DAMAGE,
    RIGSIM_SIGNAL_GROUP_DAMAGE,
};

// What a player sees or hears move.
static const uint32_t LIVELY_SIGNALS[] = {
    RIGSIM_SIGNAL_ENGINE_RPM,        RIGSIM_SIGNAL_APPLIED_THROTTLE,   RIGSIM_SIGNAL_APPLIED_BRAKE,
    RIGSIM_SIGNAL_CLUTCH_ENGAGEMENT, RIGSIM_SIGNAL_SPEEDOMETER,        RIGSIM_SIGNAL_BOOST,
    RIGSIM_SIGNAL_EXHAUST_SMOKE,     RIGSIM_SIGNAL_STEERING,           RIGSIM_SIGNAL_AILERON_POSITION,
    RIGSIM_SIGNAL_ELEVATOR_POSITION, RIGSIM_SIGNAL_RUDDER_POSITION,    RIGSIM_SIGNAL_WHEEL_SLIP,
    RIGSIM_SIGNAL_WING_DEFLECTION,   RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, RIGSIM_SIGNAL_AIR_ENGINE_THROTTLE,
    RIGSIM_SIGNAL_SCREW_THROTTLE,    RIGSIM_SIGNAL_SCREW_RUDDER,       RIGSIM_SIGNAL_SERVO_OUTPUT,
    RIGSIM_SIGNAL_HOVER_VOLUME,      RIGSIM_SIGNAL_DUST_TRAIL,         RIGSIM_SIGNAL_DUST_TRAIL_POSITION,
};

// Those that grow far beyond their changes.
static const uint32_t EXACT_SIGNALS[] = {RIGSIM_SIGNAL_ODOMETER, RIGSIM_SIGNAL_ROTATOR_ANGLE,
                                         RIGSIM_SIGNAL_DUST_TRAIL_POSITION};

static bool is_among(uint32_t key, const uint32_t *keys, uint32_t count) {
    while (count && keys[count - 1] != key)
        count--;
    return count;
}

#define IS_AMONG(key, keys) is_among((key), (keys), RS_COUNT_OF(keys))

// Only counts them until there is room.
static void list_signals(rs_update_plan *plan, const rigsim_rig *rig) {
    plan->signal_count = plan->reading_count = 0;
    for (const rs_family *const *family = rig->families; *family; family++) {
        for (uint32_t i = 0; i < (*family)->key_count; i++) {
            const rigsim_key_info *info = &(*family)->keys[i];
            if (info->flags & RIGSIM_KEY_CONTROL || IS_AMONG(info->key, OWN_SIGNALS))
                continue;
            uint32_t count = rigsim_rig_key_count(rig, info->key);
            bool is_whole = info->flags & RIGSIM_KEY_WHOLE;
            uint8_t bits = IS_AMONG(info->key, EXACT_SIGNALS) ? EXACT_BITS : DIAL_BITS;
            if (count && plan->signals)
                plan->signals[plan->signal_count] = (rs_relayed_signal){
                    info->key, plan->reading_count, count, is_whole ? 0 : bits,
                    is_whole ? count <= MOST_SWITCHES : IS_AMONG(info->key, LIVELY_SIGNALS)};
            plan->signal_count += count > 0;
            plan->reading_count += count;
        }
    }
}

// While rotors are being found, `guides` says what each node is.
enum {
    UNCLAIMED,
    ON_AN_AXIS,
};

static void add_spokes(rs_update_plan *plan, const uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count && nodes[i] != RIGSIM_NONE; i++) {
        if (plan->guides[nodes[i]] != UNCLAIMED)
            continue;
        plan->guides[nodes[i]] = RIGSIM_NONE;
        plan->spokes[plan->spoke_count++] = nodes[i];
    }
}

static rs_rotor_plan *begin_rotor(rs_update_plan *plan, const rigsim_rig *rig, uint32_t a, uint32_t b) {
    if (!(rs_described_distance(rig, a, b) >= SHORTEST_AXIS))
        return NULL;
    rs_vec axis = rs_unit(rs_described_span(rig, a, b));
    rs_rotor_plan *rotor = &plan->rotors[plan->rotor_count];
    *rotor = (rs_rotor_plan){a, b, plan->spoke_count, 0, RIGSIM_NONE, axis, rs_perpendicular(axis), 0};
    return rotor;
}

static void end_rotor(rs_update_plan *plan, const rigsim_rig *rig, rs_rotor_plan *rotor) {
    rotor->count = plan->spoke_count - rotor->first;
    const rs_hub hub =
        rs_hub_at(rotor, NULL, rs_described_position(rig, rotor->a), rs_described_position(rig, rotor->b), 0);
    for (uint32_t i = rotor->first; i < plan->spoke_count; i++) {
        rs_vec home = plan->spoke_homes[i] = rs_to_hub(&hub, rs_described_position(rig, plan->spokes[i]));
        rotor->radius = rs_max(rotor->radius, rs_length((rs_vec){0, home.y, home.z}));
    }
    plan->rotor_count += rotor->count > 0;
}

static void find_rotors(rs_update_plan *plan, rigsim_rig *rig) {
    const rigsim_propeller *propellers = rs_desc_rows(rig->desc, RIGSIM_TABLE_PROPELLERS);
    uint32_t propeller_count = rs_desc_count(rig->desc, RIGSIM_TABLE_PROPELLERS);
    size_t most = (size_t)propeller_count * RS_COUNT_OF(propellers->tips);
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        plan->guides[wheel->axle_a] = plan->guides[wheel->axle_b] = ON_AN_AXIS;
        most += (size_t)wheel->ring.count + wheel->other_ring.count;
    }
    for (uint32_t i = 0; i < propeller_count; i++)
        plan->guides[propellers[i].hub] = plan->guides[propellers[i].axis_node] = ON_AN_AXIS;
    plan->rotors = RS_TAKE(&rig->pool, rs_rotor_plan, rig->wheel_count + propeller_count);
    most = most < rig->node_count ? most : rig->node_count;
    plan->spokes = RS_TAKE(&rig->pool, uint32_t, most);
    plan->spoke_homes = RS_TAKE(&rig->pool, rs_vec, most);
    for (uint32_t i = 0; i < rig->wheel_count && !rig->pool.failed; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        rs_rotor_plan *rotor = begin_rotor(plan, rig, wheel->axle_a, wheel->axle_b);
        if (!rotor)
            continue;
        rotor->wheel = i;
        add_spokes(plan, rs_desc_indices(rig->desc, wheel->ring), wheel->ring.count);
        add_spokes(plan, rs_desc_indices(rig->desc, wheel->other_ring), wheel->other_ring.count);
        end_rotor(plan, rig, rotor);
    }
    for (uint32_t i = 0; i < propeller_count && !rig->pool.failed; i++) {
        rs_rotor_plan *rotor = begin_rotor(plan, rig, propellers[i].hub, propellers[i].axis_node);
        if (!rotor)
            continue;
        add_spokes(plan, propellers[i].tips, RS_COUNT_OF(propellers->tips));
        end_rotor(plan, rig, rotor);
    }
}

// The earlier node that the stiffest beam for its length joins it to, or else the one before it.
static void choose_guides(rs_update_plan *plan, const rigsim_rig *rig) {
    const rs_adjacency *beams = &rig->beams_of_node;
    for (uint32_t node = 0, last = RIGSIM_NONE; node < rig->node_count; node++) {
        if (plan->guides[node] == RIGSIM_NONE)
            continue;
        float best = 0;
        plan->guides[node] = last == RIGSIM_NONE ? node : last;
        last = node;
        for (uint32_t i = beams->first[node]; i < beams->first[node + 1]; i++) {
            const rigsim_beam *beam = &rig->beams[beams->items[i]];
            uint32_t other = rs_other_end(beam, node);
            float length = rs_described_distance(rig, node, other) + SHORTEST_AXIS;
            float hold = sqrtf(rs_max(beam->spring, 0)) / length;
            if (other < node && plan->guides[other] != RIGSIM_NONE && rs_beam_holds(beam) && hold > best) {
                best = hold;
                plan->guides[node] = other;
            }
        }
    }
}

void rs_plan_updates(rigsim_rig *rig, rs_log *log) {
    (void)log;
    rs_update_plan *plan = RS_TAKE(&rig->pool, rs_update_plan, 1);
    uint32_t *guides = RS_TAKE(&rig->pool, uint32_t, rig->node_count);
    if (!plan || !guides)
        return;
    plan->guides = guides;
    for (uint32_t node = 0; node < rig->node_count; node++)
        plan->centre =
            rs_add_scaled(plan->centre, rs_described_position(rig, node), rig->nodes[node].mass / rig->mass);
    find_rotors(plan, rig);
    choose_guides(plan, rig);
    list_signals(plan, rig);
    plan->signals = RS_TAKE(&rig->pool, rs_relayed_signal, plan->signal_count);
    list_signals(plan, rig);
    rig->updates = plan;
}

rs_hub rs_hub_at(const rs_rotor_plan *rotor, const rs_basis *body, rs_vec a, rs_vec b, float angle) {
    static const float REVERSED = 1e-3f; // 1 + the cosine of half a turn, nearly
    rs_vec before = body ? rs_rotate(body, rotor->axis) : rotor->axis;
    rs_vec mark = body ? rs_rotate(body, rotor->mark) : rotor->mark;
    rs_vec axis = rs_distance(a, b) > RS_FINEST_QUANTUM / 2 ? rs_unit(rs_sub(b, a)) : before;
    // The mark takes the shortest turn that brings the described axis on to the present one.
    float closeness = 1 + rs_dot(before, axis);
    if (closeness > REVERSED)
        mark = rs_add_scaled(mark, rs_add(before, axis), -rs_dot(mark, axis) / closeness);
    mark = rs_unit(rs_across(mark, axis));
    if (angle != 0)
        mark = rs_turn(mark, axis, angle);
    return (rs_hub){rs_midpoint(a, b), {axis, mark, rs_cross(axis, mark)}};
}
