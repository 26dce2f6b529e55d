// Rails are chains of beams, and a slide node is held to the nearest point of one by a spring.
#include "machinery/links.h"

#include "desc/labels.h"

static const float END_PLAY = 1e-5f; // m past an end that may be only rounding

static uint32_t first_beam_between(const rigsim_rig *rig, uint32_t a, uint32_t b) {
    for (uint32_t i = rig->beams_of_node.first[a]; i < rig->beams_of_node.first[a + 1]; i++) {
        uint32_t beam = rig->beams_of_node.items[i];
        if (rs_beam_joins(&rig->beams[beam], a, b))
            return beam;
    }
    return RIGSIM_NONE;
}

// Writes a rail's segments from number `first` on, and returns how many: none if it is faulty.
static uint32_t lay_rail(rs_segment *segments, uint32_t first, const rigsim_rail *row, const rigsim_rig *rig,
                         rs_log *log) {
    rs_place place = rs_desc_place(rig->desc, row->source);
    if (row->nodes.count < 2) {
        rs_log_warning(log, place, "short-rail",
                       "a rail needs at least two nodes; its slide nodes are left free");
        return 0;
    }
    const uint32_t *nodes = rs_desc_indices(rig->desc, row->nodes);
    uint32_t count = row->nodes.count - 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t beam = first_beam_between(rig, nodes[i], nodes[i + 1]);
        if (beam == RIGSIM_NONE && !(row->flags & RIGSIM_RAIL_NEEDS_NO_BEAMS)) {
            rs_log_warning(
                log, place, "rail-gap",
                "no beam joins nodes %s and %s of this rail, so its slide nodes are left free: add one",
                rs_node_label(rig->desc, nodes[i]).text, rs_node_label(rig->desc, nodes[i + 1]).text);
            return 0;
        }
        segments[first + i] = (rs_segment){beam, nodes[i], nodes[i + 1], first + i - 1, first + i + 1};
    }
    bool looped = nodes[0] == nodes[count];
    segments[first].previous = looped ? first + count - 1 : RIGSIM_NONE;
    segments[first + count - 1].next = looped ? first : RIGSIM_NONE;
    return count;
}

void rs_rails_compile(rs_links_model *model, rigsim_rig *rig, rs_log *log) {
    const rigsim_rail *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_RAILS);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_RAILS), room = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (rows[i].nodes.count > RIGSIM_MAX_ROWS - room) {
            rs_log_error(log, rs_desc_place(rig->desc, rows[i].source), "long-rails",
                         "a rig's rails may list %d nodes in all", RIGSIM_MAX_ROWS);
            return;
        }
        room += rows[i].nodes.count;
    }
    rs_segment *segments = RS_TAKE(&rig->pool, rs_segment, room);
    uint32_t *first = RS_TAKE(&rig->pool, uint32_t, (size_t)count + 1);
    if (rig->pool.failed)
        return;
    for (uint32_t i = 0; i < count; i++)
        first[i + 1] = first[i] + lay_rail(segments, first[i], &rows[i], rig, log);
    model->segments = segments;
    model->first_segment = first;
    model->segment_count = first[count];
}

// The point of a segment that is nearest to a position.
typedef struct foot {
    rs_vec gap;        // m from the position to it
    float square;      // of that distance
    float fraction;    // of the way from node a to node b
    float span_square; // of the segment's length
} foot;

static inline foot foot_on(const rs_actor *owner, uint32_t index, rs_vec position) {
    const rs_segment *segment = &owner->rig->links->segments[index];
    rs_vec start = rs_node_position(owner, segment->a);
    rs_vec span = rs_sub(rs_node_position(owner, segment->b), start), offset = rs_sub(position, start);
    float span_square = rs_dot(span, span), fraction = rs_clamp(rs_dot(offset, span) / span_square, 0, 1);
    rs_vec gap = rs_sub(rs_scale(span, fraction), offset);
    return (foot){gap, rs_dot(gap, gap), fraction, span_square};
}

static void search_segments(rs_search *search, rs_actor *owner, rs_vec from, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        float distance = sqrtf(foot_on(owner, i, from).square);
        if (distance < search->distance)
            *search = (rs_search){search->from, distance, owner, i};
    }
}

void rs_slides_reset(rs_actor *actor) {
    const uint32_t *first = actor->rig->links->first_segment;
    const rigsim_slide_node *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_SLIDE_NODE); i++, row++) {
        rs_search search = {.distance = FLT_MAX, .target = RIGSIM_NONE};
        if (row->rail != RIGSIM_NONE)
            search_segments(&search, actor, rs_node_position(actor, row->node), first[row->rail],
                            first[row->rail + 1]);
        rs_grip_at(actor, RIGSIM_LINK_SLIDE_NODE, i)->target = search.target;
    }
}

void rs_slides_reseat(rs_actor *actor) {
    static const float AS_NEAR = 0.01f; // m: where rails cross, a node stays on the one that it was saved on
    const rigsim_slide_node *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_SLIDE_NODE); i++, row++) {
        rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_SLIDE_NODE, i);
        rs_actor *owner = grip->other ? rs_scene_actor(actor->scene, grip->other) : actor;
        if (!rs_grip_holds(grip) || !owner || !owner->links)
            continue;
        const rs_links_model *model = owner->rig->links;
        rs_vec from = rs_point_sub(rs_node_place(actor, row->node), owner->origin);
        rs_search search = {.distance = FLT_MAX, .target = RIGSIM_NONE};
        // Unless it can change rails, it is on its own.
        bool at_home = owner == actor && row->rail != RIGSIM_NONE && !(row->flags & RIGSIM_SLIDE_OWN_RAILS);
        uint32_t first = at_home ? model->first_segment[row->rail] : 0;
        uint32_t end = at_home ? model->first_segment[row->rail + 1] : model->segment_count;
        if (grip->target >= first && grip->target < end)
            search_segments(&search, owner, from, grip->target, grip->target + 1);
        search.distance -= AS_NEAR;
        search_segments(&search, owner, from, first, end);
        grip->target = search.target;
    }
    actor->links->reseat_pending = false;
    rs_grips_count(actor);
}

static void attach(rs_actor *actor, uint32_t index, const rigsim_slide_node *row) {
    rs_search search = {.from = rs_node_place(actor, row->node), .distance = row->attach_range};
    for (uint32_t slot = 0; slot < actor->scene->slot_count; slot++) {
        rs_actor *owner = actor->scene->actors[slot];
        rs_vec from;
        bool allowed = row->flags & (owner == actor ? RIGSIM_SLIDE_OWN_RAILS : RIGSIM_SLIDE_OTHER_RAILS);
        if (allowed && rs_search_reaches(&search, owner, &from) && owner->rig->links)
            search_segments(&search, owner, from, 0, owner->rig->links->segment_count);
    }
    if (!search.actor)
        return;
    rs_grip_take(actor, RIGSIM_LINK_SLIDE_NODE, index, search.actor, search.target);
    rs_grip_at(actor, RIGSIM_LINK_SLIDE_NODE, index)->slack =
        rs_clamp(search.distance - row->tolerance, 0, RS_ABSURD);
}

void rs_slides_set(rs_actor *actor, bool attached) {
    const rigsim_slide_node *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    for (uint32_t i = 0; i < rs_grip_count(actor->rig, RIGSIM_LINK_SLIDE_NODE); i++, row++) {
        if (!(row->flags & (RIGSIM_SLIDE_OWN_RAILS | RIGSIM_SLIDE_OTHER_RAILS)) ||
            rs_grip_at(actor, RIGSIM_LINK_SLIDE_NODE, i)->lost)
            continue;
        if (attached)
            attach(actor, i, row);
        else
            rs_grip_drop(actor, RIGSIM_LINK_SLIDE_NODE, i);
    }
}

// Whether the segment beyond an end, this fraction of the present one away, is worth a look.
static bool may_be_nearer(const foot *present, float fraction) {
    return fraction * fraction * present->span_square <= RS_END_ZONE * RS_END_ZONE * present->square;
}

static void try_segment(const rs_actor *owner, uint32_t index, rs_vec position, foot *nearest,
                        rs_grip *grip) {
    if (index == RIGSIM_NONE)
        return;
    foot candidate = foot_on(owner, index, position);
    if (candidate.square < nearest->square) {
        *nearest = candidate;
        grip->target = index;
    }
}

// Moves on by at most one segment, so that a node cannot jump across to where its rail passes close by.
static foot follow_rail(const rs_actor *owner, rs_grip *grip, rs_vec position) {
    const rs_segment *segment = &owner->rig->links->segments[grip->target];
    foot present = foot_on(owner, grip->target, position), nearest = present;
    if (may_be_nearer(&present, present.fraction))
        try_segment(owner, segment->previous, position, &nearest, grip);
    if (may_be_nearer(&present, 1 - present.fraction))
        try_segment(owner, segment->next, position, &nearest, grip);
    return nearest;
}

static bool slips_off_end(const rs_actor *owner, const rs_segment *segment, const foot *nearest,
                          const rigsim_slide_node *row) {
    bool at_end = nearest->fraction == 0 ? segment->previous == RIGSIM_NONE
                                         : nearest->fraction == 1 && segment->next == RIGSIM_NONE;
    if (!at_end || row->end_force >= RIGSIM_UNLIMITED)
        return false;
    rs_vec span = rs_node_span(owner, segment->a, segment->b);
    float overrun = fabsf(rs_dot(nearest->gap, rs_unit(span))) - row->tolerance;
    return overrun > END_PLAY && overrun * row->spring >= row->end_force;
}

static void pull(rs_actor *actor, uint32_t index, const rigsim_slide_node *row) {
    rs_grip *grip = rs_grip_at(actor, RIGSIM_LINK_SLIDE_NODE, index);
    rs_actor *owner = rs_grip_partner(actor, RIGSIM_LINK_SLIDE_NODE, grip);
    if (!owner || rs_segment_is_broken(owner, &owner->rig->links->segments[grip->target]))
        return;
    foot nearest = follow_rail(owner, grip,
                               owner == actor ? rs_node_position(actor, row->node)
                                              : rs_point_sub(rs_node_place(actor, row->node), owner->origin));
    if (grip->slack > 0)
        grip->slack = rs_clamp(grip->slack - row->attach_rate * RS_STEP_SECONDS, 0, grip->slack);
    float gap = sqrtf(nearest.square), stretch = gap - row->tolerance - grip->slack;
    if (!(stretch > 0 && gap > 0))
        return;
    if (owner != actor && stretch > RS_PARTING_GAP) {
        rs_grip_drop(actor, RIGSIM_LINK_SLIDE_NODE, index);
        return;
    }

    const rs_segment *segment = &owner->rig->links->segments[grip->target];
    float tension = row->spring * stretch;
    rs_vec force = rs_scale(nearest.gap, tension / gap);
    rs_partner_push(actor, row->node, force);
    rs_partner_push(owner, segment->a, rs_scale(force, nearest.fraction - 1));
    rs_partner_push(owner, segment->b, rs_scale(force, -nearest.fraction));
    if (tension > row->break_force || slips_off_end(owner, segment, &nearest, row)) {
        rs_grip_drop(actor, RIGSIM_LINK_SLIDE_NODE, index);
        grip->lost = true;
    }
}

void rs_slides_pull(rs_actor *actor) {
    const rigsim_slide_node *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SLIDE_NODES);
    const uint32_t count = rs_grip_count(actor->rig, RIGSIM_LINK_SLIDE_NODE);
    for (uint32_t first = 0; first < count; first += RS_LANES) {
        const uint32_t width = count - first < RS_LANES ? count - first : RS_LANES;
        uint32_t left = (1u << width) - 1;
        if (actor->mode == RIGSIM_MODE_DYNAMIC)
            left &= ~RS_DISPATCH(actor->width, rs_pull_plain_slides)(actor, first, width);
        for (; left; left &= left - 1)
            pull(actor, first + rs_lowest_bit(left), &rows[first + rs_lowest_bit(left)]);
    }
}
