// Debris: the parts that have come off an actor.
//
// Unbroken beams and shut latches join nodes into pieces. The heaviest piece is the body, and
// any other becomes debris once it is clear of that. It is slowed by the air, and retired if it leaves the
// world.
#include "actor/surroundings.h"
#include "body/body.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>
#include <string.h>

static const float BODY_SHARE =
    0.55f; // of the mass. Without such a piece, only what has strayed far is debris
static const float TERMINAL_SPEED = 30;      // m/s of a falling part, as of a wheel or a tumbling door
static const float SETTLING_RATE = 0.25f;    // 1/s: nothing else would stop a rolling wheel
static const float STANDARD_GRAVITY = 9.81f; // m/s^2
static const float LONGEST_DROP = 1e5f;      // m

// What is known of a piece, at its first node.
enum {
    STAYS = 1,  // it is near the body, or fixed
    SLIDES = 2, // a rail may be holding it
    LEAVES = 4, // it is to be retired
};

static uint32_t root_of(uint32_t *pieces, uint32_t node) {
    while (pieces[node] != node)
        node = pieces[node] = pieces[pieces[node]];
    return node;
}

static void join(uint32_t *pieces, uint32_t a, uint32_t b) {
    a = root_of(pieces, a), b = root_of(pieces, b);
    pieces[a > b ? a : b] = a > b ? b : a;
}

// A number that changes whenever the pieces may have. It is never 0.
static uint64_t joints_of(const rs_actor *actor) {
    uint64_t joints = rs_hash_word(0, actor->beams.broken_count);
    for (uint32_t i = 0; i < rs_desc_count(actor->rig->desc, RIGSIM_TABLE_LATCHES); i++)
        joints = rs_hash_word(joints, actor->latches[i]);
    return joints | 1;
}

// The heaviest piece, and its share of the mass that is still attached.
static uint32_t heaviest_piece(const rs_actor *actor, float *share) {
    const rigsim_rig *rig = actor->rig;
    const rs_debris *debris = &actor->debris;
    uint32_t heaviest = debris->pieces[rs_anchor_node(actor)];
    float total = 0;
    memset(debris->masses, 0, rig->node_count * sizeof *debris->masses);
    for (uint32_t node = 0; node < rig->node_count; node++) {
        float mass = rs_node_has_come_off(actor, node) ? 0 : rig->nodes[node].mass;
        total += mass;
        if ((debris->masses[debris->pieces[node]] += mass) > debris->masses[heaviest])
            heaviest = debris->pieces[node];
    }
    *share = debris->masses[heaviest] / total;
    return heaviest;
}

static void find_pieces(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_latch *latches = rs_desc_rows(rig->desc, RIGSIM_TABLE_LATCHES);
    rs_debris *debris = &actor->debris;
    uint64_t joints = joints_of(actor);
    if (joints == debris->joints)
        return;
    for (uint32_t node = 0; node < rig->node_count; node++)
        debris->pieces[node] = node;
    for (uint32_t i = 0; i < rig->beam_count; i++)
        if (!rs_beam_is_broken(actor, i) && rs_beam_holds(&rig->beams[i]) &&
            rig->beams[i].law != RIGSIM_LAW_SUPPORT)
            join(debris->pieces, rig->beams[i].a, rig->beams[i].b);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_LATCHES); i++)
        if (actor->latches[i] == RIGSIM_LATCH_SHUT)
            join(debris->pieces, latches[i].a, latches[i].b);
    debris->is_whole = true;
    for (uint32_t node = 0; node < rig->node_count; node++)
        debris->is_whole &= (debris->pieces[node] = debris->pieces[debris->pieces[node]]) == 0;
    debris->joints = joints;
}

static void mark_those_that_stay(rs_actor *actor, uint32_t body, bool is_shattered) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_slide_node *slides = rs_desc_rows(rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    rs_debris *debris = &actor->debris;
    rs_box box = rs_box_empty();
    memset(debris->marks, 0, rig->node_count);
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (debris->pieces[node] == body)
            box = rs_box_with(box, rs_node_position(actor, node));
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_SLIDE_NODES); i++)
        debris->marks[debris->pieces[slides[i].node]] = SLIDES;
    const rs_box near = rs_box_grown(box, RS_DEBRIS_GAP), far = rs_box_grown(box, RS_DEBRIS_GAP + rig->size);
    for (uint32_t node = 0; node < rig->node_count; node++) {
        uint8_t *mark = &debris->marks[debris->pieces[node]];
        rs_vec at = rs_node_position(actor, node);
        if (!(*mark & STAYS) &&
            (rig->nodes[node].flags & RIGSIM_NODE_FIXED ||
             rs_boxes_overlap(*mark & SLIDES || is_shattered ? far : near, (rs_box){at, at})))
            *mark |= STAYS;
    }
}

static void set_fate(rs_actor *actor, uint32_t node, rs_fate fate) {
    actor->debris.count += actor->debris.fates[node] == RS_ATTACHED;
    actor->debris.fates[node] = (uint8_t)fate;
}

// A rig that was built as a heap of loose pieces has no body for them to come off.
void rs_find_debris(rs_actor *actor) {
    rs_debris *debris = &actor->debris;
    find_pieces(actor);
    if (debris->is_whole)
        return;
    float share;
    uint32_t body = heaviest_piece(actor, &share), before = debris->count;
    if (share < BODY_SHARE && !actor->beams.broken_count)
        return;
    mark_those_that_stay(actor, body, share < BODY_SHARE);
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        if (debris->fates[node] == RS_ATTACHED && !(debris->marks[debris->pieces[node]] & STAYS))
            set_fate(actor, node, RS_DEBRIS);
    if (debris->count != before)
        rs_measure_body(actor);
}

static void retire_marked(rs_actor *actor) {
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        bool is_last =
            actor->debris.count + 1 == actor->rig->node_count && !rs_node_has_come_off(actor, node);
        if (!(actor->debris.marks[actor->debris.pieces[node]] & LEAVES) || is_last)
            continue;
        set_fate(actor, node, RS_RETIRED);
        rs_node_set_motion(actor, node, rs_node_position(actor, node), (rs_vec){0, 0, 0});
        rs_node_set_force(actor, node, (rs_vec){0, 0, 0});
    }
    rs_weigh_nodes(actor);
}

static void retire_the_fallen(rs_actor *actor) {
    rs_debris *debris = &actor->debris;
    rs_vec down = rs_unit(actor->scene->gravity);
    bool any = false;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_ground_hit ground;
        bool has_fallen =
            debris->pieces[node] == node && debris->fates[node] == RS_DEBRIS &&
            rs_dot(rs_sub(rs_node_position(actor, node), actor->centre), down) > RS_DEBRIS_FALL &&
            !rs_probe_ground(actor, rs_point_add(rs_node_place(actor, node), rs_negate(down)), down,
                             LONGEST_DROP, &ground);
        debris->marks[node] = has_fallen ? LEAVES : 0;
        any |= has_fallen;
    }
    if (any)
        retire_marked(actor);
}

// Implicit, so that it never reverses a node.
static void slow_down(rs_actor *actor) {
    const float drag = STANDARD_GRAVITY / (TERMINAL_SPEED * TERMINAL_SPEED) * RS_TICK_SECONDS;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        if (actor->debris.fates[node] != RS_DEBRIS || !(rs_node_mobility(actor, node) > 0))
            continue;
        rs_vec flow = rs_sub(rs_node_velocity(actor, node), actor->bus.wind);
        rs_vec velocity = rs_add_scaled(actor->bus.wind, flow, 1 / (1 + drag * rs_length(flow)));
        rs_node_set_motion(actor, node, rs_node_position(actor, node),
                           rs_scale(velocity, 1 / (1 + SETTLING_RATE * RS_TICK_SECONDS)));
    }
}

void rs_debris_tick(rs_actor *actor) {
    rs_find_debris(actor);
    if (!actor->debris.count)
        return;
    if (actor->beams.broken_count || rs_desc_count(actor->rig->desc, RIGSIM_TABLE_LATCHES))
        slow_down(actor); // otherwise nothing has come off: they were built loose
    if (actor->step % RIGSIM_STEPS_PER_SECOND == 0)
        retire_the_fallen(actor);
}

bool rs_retire_runaways(rs_actor *actor) {
    rs_debris *debris = &actor->debris;
    find_pieces(actor);
    float share;
    uint32_t body = heaviest_piece(actor, &share);
    memset(debris->marks, 0, actor->rig->node_count);
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        float speed = rs_length(rs_sub(rs_node_velocity(actor, node), actor->bus.wind));
        if (speed < 0.99f * RS_BLOW_UP_SPEED)
            continue;
        bool is_loose =
            rs_node_has_come_off(actor, node) || (share >= BODY_SHARE && debris->pieces[node] != body);
        if (!is_loose || !(speed < RS_ABSURD))
            return false;
        debris->marks[debris->pieces[node]] = LEAVES;
    }
    retire_marked(actor);
    return true;
}

void rs_measure_body(rs_actor *actor) {
    actor->body_bounds = actor->bounds;
    actor->body_velocities = actor->velocities;
    if (!actor->debris.count)
        return;
    rs_box bounds = rs_box_empty(), velocities = rs_box_empty();
    rs_vec first = rs_node_position(actor, rs_anchor_node(actor)), sum = {0, 0, 0};
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        if (rs_node_has_come_off(actor, node))
            continue;
        bounds = rs_box_with(bounds, rs_node_position(actor, node));
        velocities = rs_box_with(velocities, rs_node_velocity(actor, node));
        sum = rs_add(sum, rs_sub(rs_node_position(actor, node), first));
    }
    actor->body_bounds = bounds;
    actor->body_velocities = velocities;
    actor->centre = rs_add_scaled(first, sum, 1 / (float)(actor->rig->node_count - actor->debris.count));
}

// Without the record, debris is found again at the next tick.
void rs_debris_transfer(rs_actor *actor, rs_archive *archive) {
    const rigsim_rig *rig = actor->rig;
    if (!actor->debris.count && !rs_archive_restoring(archive))
        return;
    RS_ROWS(archive, "debris", 1, RIGSIM_TABLE_NODES, rig->node_count, node) {
        uint32_t fate = actor->debris.fates[node];
        rs_archive_below(archive, &fate, RS_RETIRED + 1);
        // Something is always left of the body.
        if (rs_archive_restoring(archive) && fate != RS_ATTACHED && actor->debris.count + 1 < rig->node_count)
            set_fate(actor, node, (rs_fate)fate);
    }
}
