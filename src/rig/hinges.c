// Finds parts that swing freely: those that are joined to the rest only along one line, or at one node.
//
// A body grows from a triangle by taking in each node that three beams hold to it. When no more can be taken,
// what is left falls into pieces, and a piece that meets the body only along a line can turn about that line,
// however well it is braced within. Then one node of each piece is taken in regardless, and growth goes on.
#include "rig/analysis.h"
#include "rig/vibration.h"

static const float ON_LINE = 0.005f; // m: nodes this near a line give no leverage about it
static const float BALANCED = 0.05f; // m: with its centre of mass this near the line, a part is meant to spin
static const float LARGE_SHARE = 0.1f; // of the rig's mass: a lesser part is more likely a flap than a fault

enum {
    MOST_ROUNDS = 256, // which keeps the cost in step with the rig's size
};

typedef struct node_mark {
    uint32_t round;     // in which it was last put in a piece
    uint32_t anchoring; // the piece that last met it
    uint32_t hinged;    // the piece that it was last in, if that met the body along a line
    uint8_t holds;      // directions in which beams hold it to the body
    bool in_body;
    rs_vec held[2]; // the first of those directions
} node_mark;

// Sums over some nodes.
typedef struct tally {
    double mass, moment[3];
    uint32_t nodes, excused, wheel_nodes;
} tally;

// Nodes that lie along one line, for as long as they do.
typedef struct line {
    uint32_t ends[2]; // the second is the first, while all are at one point
    bool is_broken;
} line;

typedef struct search {
    const rigsim_rig *rig;
    const bool *excused;
    rs_log *log;
    node_mark *marks;
    uint32_t *body, body_count,
        grown;                    // nodes in the order of their taking, and how many have been spread from
    uint32_t *piece, piece_count; // the nodes of the latest
    uint32_t pieces, round, reports;
    tally whole;
} search;

static void add_node(const search *s, tally *sum, uint32_t node, int sign) {
    const rigsim_node *row = &s->rig->nodes[node];
    sum->mass += sign * (double)row->mass;
    for (int axis = 0; axis < 3; axis++)
        sum->moment[axis] += sign * (double)row->mass * (double)row->position[axis];
    sum->nodes += (uint32_t)sign;
    sum->excused += s->excused[node] ? (uint32_t)sign : 0;
    sum->wheel_nodes += row->flags & RIGSIM_NODE_TYRE ? (uint32_t)sign : 0;
}

static void take_in(search *s, uint32_t node) {
    if (!s->marks[node].in_body)
        s->body[s->body_count++] = node;
    s->marks[node].in_body = true;
}

static void grow(search *s) {
    const rs_adjacency *at = &s->rig->beams_of_node;
    for (; s->grown < s->body_count; s->grown++) {
        uint32_t node = s->body[s->grown];
        for (uint32_t i = at->first[node]; i < at->first[node + 1]; i++) {
            uint32_t next = rs_held_neighbour(s->rig, node, i);
            node_mark *mark = &s->marks[next];
            rs_vec fresh = rs_beam_direction(s->rig, at->items[i]);
            for (uint32_t known = 0; known < mark->holds; known++)
                fresh = rs_across(fresh, mark->held[known]);
            if (mark->in_body || rs_length(fresh) < RS_FLATNESS)
                continue;
            if (mark->holds == 2)
                take_in(s, next);
            else
                mark->held[mark->holds++] = rs_unit(fresh);
        }
    }
}

static float distance_from(const search *s, const line *along, rs_vec point) {
    rs_vec offset = rs_sub(point, rs_described_position(s->rig, along->ends[0]));
    if (along->ends[0] == along->ends[1])
        return rs_length(offset);
    return rs_length(rs_across(offset, rs_unit(rs_described_span(s->rig, along->ends[0], along->ends[1]))));
}

static void extend(const search *s, line *along, uint32_t node) {
    if (along->ends[0] == RIGSIM_NONE)
        along->ends[0] = along->ends[1] = node;
    if (distance_from(s, along, rs_described_position(s->rig, node)) <= ON_LINE)
        return;
    along->is_broken |= along->ends[0] != along->ends[1];
    along->ends[1] = along->is_broken ? along->ends[1] : node;
}

static void report(search *s, const line *hinge, const tally *part, uint32_t node) {
    const rigsim_desc *desc = s->rig->desc;
    // Wheels steer what they carry, as they do a trailer's front axle.
    bool is_large = part->mass >= (double)LARGE_SHARE * s->whole.mass && !part->wheel_nodes;
    if (s->reports++ >= RS_MOST_WARNINGS)
        return;
    rs_place place = rs_desc_place(desc, s->rig->nodes[node].source);
    (is_large ? rs_log_warning : rs_log_note)(
        s->log, place, "free-hinge",
        "%u nodes (%.3g kg), among them node %s, swing freely about %s%s%s%s; unless that is meant, add a "
        "beam "
        "across the joint",
        (unsigned)part->nodes, part->mass, rs_node_label(desc, node).text,
        hinge->ends[0] == hinge->ends[1] ? "node " : "the line through nodes ",
        rs_node_label(desc, hinge->ends[0]).text, hinge->ends[0] == hinge->ends[1] ? "" : " and ",
        hinge->ends[0] == hinge->ends[1] ? "" : rs_node_label(desc, hinge->ends[1]).text);
}

static uint32_t node_off_line(const search *s, const line *hinge, const uint32_t *nodes, uint32_t count) {
    for (uint32_t i = 0; i < count; i++)
        if (distance_from(s, hinge, rs_described_position(s->rig, nodes[i])) > ON_LINE)
            return nodes[i];
    return RIGSIM_NONE;
}

// It is the lighter side that is said to swing, unless the other is fixed. A single node is bracing.c's.
static void judge(search *s, const line *hinge, const tally *piece, const tally *rest) {
    bool is_grounded = s->rig->nodes[s->body[0]].flags & RIGSIM_NODE_FIXED;
    bool piece_swings = is_grounded || piece->mass <= rest->mass;
    const tally *part = piece_swings ? piece : rest;
    uint32_t node = piece_swings ? node_off_line(s, hinge, s->piece, s->piece_count)
                                 : node_off_line(s, hinge, s->body, s->body_count);
    if (part->nodes < 2 || part->excused || node == RIGSIM_NONE)
        return;
    rs_vec centre = {(float)(part->moment[0] / part->mass), (float)(part->moment[1] / part->mass),
                     (float)(part->moment[2] / part->mass)};
    if (distance_from(s, hinge, centre) > BALANCED)
        report(s, hinge, part, node);
}

// Gathers the piece that has this node, and gives the one of its nodes that is best held to the body; or
// RIGSIM_NONE if it is joined to the body by nothing.
static uint32_t examine_piece(search *s, uint32_t start) {
    const uint32_t *first = s->rig->beams_of_node.first;
    line hinge = {{RIGSIM_NONE, RIGSIM_NONE}, false};
    tally piece = {0}, rest = s->whole;
    uint32_t best = start;
    bool is_judged = false; // at an earlier round, since when the body has yet to get across its hinge
    s->pieces++;
    s->piece_count = 0;
    s->piece[s->piece_count++] = start;
    s->marks[start].round = s->round;
    for (uint32_t done = 0; done < s->piece_count; done++) {
        uint32_t node = s->piece[done];
        add_node(s, &piece, node, 1);
        add_node(s, &rest, node, -1);
        best = s->marks[node].holds > s->marks[best].holds ? node : best;
        for (uint32_t i = first[node]; i < first[node + 1]; i++) {
            uint32_t next = rs_held_neighbour(s->rig, node, i);
            node_mark *mark = &s->marks[next];
            if (mark->in_body && mark->anchoring != s->pieces) {
                is_judged |= mark->anchoring && mark->anchoring == s->marks[start].hinged;
                mark->anchoring = s->pieces;
                extend(s, &hinge, next);
                add_node(s, &rest, next, -1);
            } else if (!mark->in_body && mark->round != s->round) {
                mark->round = s->round;
                s->piece[s->piece_count++] = next;
            }
        }
    }
    if (hinge.ends[0] == RIGSIM_NONE)
        return RIGSIM_NONE;
    if (!hinge.is_broken && !is_judged)
        judge(s, &hinge, &piece, &rest);
    for (uint32_t i = 0; i < s->piece_count; i++)
        s->marks[s->piece[i]].hinged = hinge.is_broken ? 0 : s->pieces;
    return best;
}

// No triangle straddles a hinge, so it makes a safe start.
static void start_from_triangle(search *s) {
    const uint32_t *first = s->rig->beams_of_node.first;
    for (uint32_t node = 0; node < s->rig->node_count && !s->body_count; node++) {
        uint32_t corners[3] = {node, 0, 0};
        if (first[node + 1] - first[node] < 3 || !rs_find_triangle(s->rig, corners, s->piece))
            continue;
        for (int i = 0; i < 3; i++)
            take_in(s, corners[i]);
    }
}

void rs_analyse_hinges(const rigsim_rig *rig, const bool *excused, rs_pool *scratch, rs_log *log) {
    search s = {.rig = rig, .excused = excused, .log = log};
    s.marks = RS_TAKE(scratch, node_mark, rig->node_count);
    s.body = RS_TAKE(scratch, uint32_t, rig->node_count);
    s.piece = RS_TAKE(scratch, uint32_t, rig->node_count);
    uint32_t *chosen = RS_TAKE(scratch, uint32_t, rig->node_count);
    if (scratch->failed)
        return;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        add_node(&s, &s.whole, node, 1);
        if (rig->nodes[node].flags & RIGSIM_NODE_FIXED)
            take_in(&s, node);
    }
    start_from_triangle(&s);
    for (s.round = 1; s.round <= MOST_ROUNDS && s.grown < s.body_count; s.round++) {
        grow(&s);
        uint32_t count = 0;
        for (uint32_t node = 0; node < rig->node_count; node++) {
            bool is_new = !s.marks[node].in_body && s.marks[node].round != s.round;
            chosen[count] = is_new ? examine_piece(&s, node) : RIGSIM_NONE;
            count += chosen[count] != RIGSIM_NONE;
        }
        while (count)
            take_in(&s, chosen[--count]);
    }
}
