// Moves apart actors that the host has put into each other.
//
// Their skins are interlocked, so contact would hold them together. Instead they pass through each other, and
// are carried apart without gaining any speed, until no edge of one pierces a face of the other. A load
// that lies within something which can hook or tie it was put there on purpose. It is nested: it stays, and
// meets only what their authors chose.
#include "collision/collision.h"
#include "collision/rays.h"
#include "collision/wrecks.h"

static const float SHALLOW = 0.25f;      // m: a load that is sunk by no more is lifted out
static const float LIFTING_SPEED = 3;    // m/s, which its falling meanwhile does not outrun
static const float SLIDING_SPEED = 1.5f; // m/s
static const float END_SLACK = 1e-3f;    // m

static bool segment_pierces(const rs_actor *actor, uint32_t a, uint32_t b, rs_vec shift,
                            const rs_actor *other) {
    rs_vec from = rs_add(rs_node_position(actor, a), shift), to = rs_add(rs_node_position(actor, b), shift);
    if (!rs_boxes_overlap(rs_box_grown(rs_body_box(other), END_SLACK), rs_box_with((rs_box){from, from}, to)))
        return false;
    rs_skin_cast cast = {.direction = rs_unit(rs_sub(to, from)),
                         .distance = rs_distance(from, to) + 2 * END_SLACK};
    return cast.distance > 3 * END_SLACK &&
           RS_DISPATCH(actor->width, rs_cast_skin)(other, rs_add_scaled(from, cast.direction, -END_SLACK),
                                                   &cast);
}

// Whether any of its edges would pierce a face of the other, if it were moved by `shift` from that one's
// origin. Ropes count too: the hook on the end of one has no edges, and must be let out of what it hangs in.
static bool pierces(const rs_actor *actor, rs_vec shift, const rs_actor *other) {
    const rs_skin *skin = &actor->rig->collision->skin;
    for (uint32_t index = 0; index < skin->patch_count; index++) {
        const rs_patch *patch = &skin->patches[index];
        uint32_t solid =
            (patch->roles[RS_MEETS_OTHERS] | patch->roles[RS_MEETS_RIDGES]) & ~actor->collision->torn[index];
        for (uint32_t left = solid >> RS_FIRST_EDGE; left; left &= left - 1) {
            const uint32_t *ends = skin->edges[patch->first_edge + rs_lowest_bit(left)].nodes;
            if (segment_pierces(actor, ends[0], ends[1], shift, other))
                return true;
        }
    }
    for (uint32_t i = 0; i < actor->rig->beam_count; i++) {
        const rigsim_beam *beam = &actor->rig->beams[i];
        if (beam->law == RIGSIM_LAW_ROPE && rs_beam_holds(beam) && !rs_beam_is_broken(actor, i) &&
            segment_pierces(actor, beam->a, beam->b, shift, other))
            return true;
    }
    return false;
}

// With the first moved by `move`.
static bool intersect(const rs_actor *a, const rs_actor *b, rs_vec move) {
    rs_vec shift = rs_add(rs_point_sub(a->origin, b->origin), move);
    return rs_boxes_overlap(rs_box_grown(rs_box_moved(rs_body_box(a), shift), END_SLACK), rs_body_box(b)) &&
           (pierces(a, shift, b) || pierces(b, rs_negate(shift), a));
}

static float looseness(const rs_actor *actor) {
    return rs_actor_is_live(actor) && !actor->rig->collision->is_fixed ? 1 / actor->mass : 0;
}

static rs_vec level_centre(const rs_actor *actor) {
    rs_box box = rs_body_box(actor);
    return (rs_vec){(box.min.x + box.max.x) / 2, 0, (box.min.z + box.max.z) / 2};
}

// From the second towards the first. Twins go side by side.
static rs_vec sideways(const rs_actor *a, const rs_actor *b) {
    rs_vec apart = rs_add(rs_sub(level_centre(a), level_centre(b)), rs_point_sub(a->origin, b->origin));
    rs_vec size = rs_sub(rs_body_box(b).max, rs_body_box(b).min);
    apart.y = 0;
    return rs_length(apart) > END_SLACK ? rs_unit(apart)
           : size.x < size.z            ? (rs_vec){1, 0, 0}
                                        : (rs_vec){0, 0, 1};
}

static bool is_nested(const rs_actor *a, const rs_actor *b) {
    return a->rig != b->rig && ((a->links && !b->bus.has_engine) || (b->links && !a->bus.has_engine));
}

rs_role rs_role_between(const rs_actor *a, const rs_actor *b) {
    if (rs_actors_linked(a, b))
        return a->bus.is_hitched && b->bus.is_hitched ? RS_MEETS_HITCHED : RS_MEETS_TIED;
    if (a->collision->hitch_ticks && b->collision->hitch_ticks &&
        a->collision->hitch_group == b->collision->hitch_group)
        return RS_MEETS_NESTED;
    if (rs_are_parting(a, b))
        return is_nested(a, b) ? RS_MEETS_NESTED : RS_ROLES;
    return RS_MEETS_OTHERS;
}

void rs_follow_hitch(rs_actor *actor) {
    rs_collision *state = actor->collision;
    if (actor->bus.is_hitched)
        state->hitch_group = actor->bus.link_group, state->hitch_ticks = RS_HITCH_TICKS;
    else if (state->hitch_ticks)
        state->is_placed |= --state->hitch_ticks == 0;
}

static void carry(rs_actor *actor, rs_vec velocity) {
    actor->origin = rs_point_add(actor->origin, rs_scale(velocity, RS_TICK_SECONDS));
    actor->collision->lists[RS_RIDGE_PAIRS].is_stale = true;
}

// Sideways, unless a little lift would do and a little slide would not.
static void carry_apart(rs_actor *a, rs_actor *b) {
    rs_vec way = sideways(a, b);
    bool is_deep = intersect(a, b, rs_scale(way, SHALLOW));
    float share = looseness(a) / (looseness(a) + looseness(b));
    if (is_deep && share > 0 && !intersect(a, b, (rs_vec){0, SHALLOW, 0})) {
        carry(a, (rs_vec){0, LIFTING_SPEED, 0});
    } else if (is_deep && share < 1 && !intersect(a, b, (rs_vec){0, -SHALLOW, 0})) {
        carry(b, (rs_vec){0, LIFTING_SPEED, 0});
    } else if (!is_nested(a, b)) {
        carry(a, rs_scale(way, share * SLIDING_SPEED));
        carry(b, rs_scale(way, (share - 1) * SLIDING_SPEED));
    }
}

static bool can_part(const rs_actor *a, const rs_actor *b) {
    return a != b && b && b->island == a->island && !b->blown_up && looseness(a) + looseness(b) > 0 &&
           !rs_actors_linked(a, b) && rs_actors_may_meet(a, b);
}

static void find_overlaps(rs_actor *actor, const rs_island *island) {
    for (rs_actor **other = island->actors; other < island->actors + island->count; other++) {
        bool was_tried = (*other)->collision->is_placed && (*other)->slot < actor->slot;
        if (!was_tried && can_part(actor, *other) && intersect(actor, *other, (rs_vec){0, 0, 0}))
            rs_note_parting(actor, *other);
    }
}

static void go_on_parting(rs_actor *actor) {
    rs_company *company = &actor->collision->parting;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < company->count; i++) {
        rs_actor *other = rs_scene_actor(actor->scene, company->actors[i]);
        if (!can_part(actor, other) || !intersect(actor, other, (rs_vec){0, 0, 0}))
            continue;
        carry_apart(actor, other);
        company->actors[kept++] = company->actors[i];
    }
    company->count = kept;
}

void rs_part_overlaps(const rs_island *island) {
    for (rs_actor **actor = island->actors; actor < island->actors + island->count; actor++)
        if ((*actor)->collision->is_placed && !(*actor)->blown_up)
            find_overlaps(*actor, island);
    for (rs_actor **actor = island->actors; actor < island->actors + island->count; actor++)
        if ((*actor)->step % RIGSIM_STEPS_PER_TICK == 0 && (*actor)->collision->parting.count)
            go_on_parting(*actor);
}
