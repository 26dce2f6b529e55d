// A vehicle's frame. Files name its nodes the wrong way round, or not at all, and still mean y to be up.
#include "rig/rig.h"

#include <rigsim/aero.h>

static const rs_vec FORWARD = {-1, 0, 0}, UP = {0, 1, 0}, RIGHT = {0, 0, -1};
static const float LEAST_SINE = 0.05f;     // between two directions that are told apart
static const float SLIGHTLY_ASKEW = 0.94f; // the cosine of 20 degrees
static const uint32_t MOST_CENTRES_TRIED = 64;

// How well the offset from one node to another suits a direction, as a length.
typedef float (*offset_measure)(rs_vec offset, rs_vec direction);

static float along_either_way(rs_vec offset, rs_vec direction) {
    return fabsf(rs_dot(offset, direction));
}

static float across(rs_vec offset, rs_vec direction) {
    return rs_length(rs_across(offset, direction));
}

// The node that lies best from another, favouring far ones a little; that one itself if none does.
static uint32_t best_node(const rigsim_rig *rig, uint32_t from, offset_measure measure, rs_vec direction,
                          float *best_score) {
    uint32_t best = from;
    *best_score = 0;
    for (uint32_t i = 0; i < rig->node_count; i++) {
        rs_vec offset = rs_described_span(rig, from, i);
        float score = measure(offset, direction) / (rs_length(offset) + rig->size / 1000 + FLT_MIN);
        if (score > *best_score && !(rig->nodes[i].flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM))) {
            best = i;
            *best_score = score;
        }
    }
    return best;
}

static void fill_in_nodes(const rigsim_rig *rig, rigsim_vehicle *vehicle) {
    const rs_vec to_back = rs_negate(FORWARD), to_left = rs_negate(RIGHT);
    float back, left, best = -1;
    if (vehicle->centre_node == RIGSIM_NONE) {
        for (uint32_t i = 0; i < rig->node_count && i < MOST_CENTRES_TRIED; i++) {
            best_node(rig, i, rs_dot, to_back, &back);
            best_node(rig, i, rs_dot, to_left, &left);
            if (back + left > best) {
                vehicle->centre_node = i;
                best = back + left;
            }
        }
    }
    if (vehicle->back_node == RIGSIM_NONE)
        vehicle->back_node = best_node(rig, vehicle->centre_node, rs_dot, to_back, &back);
    if (vehicle->left_node == RIGSIM_NONE)
        vehicle->left_node = best_node(rig, vehicle->centre_node, rs_dot, to_left, &left);
}

static rs_vec unit_or(rs_vec a, rs_vec otherwise) {
    return rs_length(a) > LEAST_SINE ? rs_unit(a) : otherwise;
}

// Nodes on one line, or at one point, do not tell a roll, and are taken to be level.
static rs_basis basis_at(const rs_axes *axes, rs_vec centre, rs_vec back, rs_vec side) {
    rs_vec x = axes->back_node == axes->centre_node ? FORWARD : rs_unit(rs_sub(centre, back));
    rs_vec y = axes->side_node == axes->centre_node ? unit_or(rs_cross(x, UP), RIGHT)
                                                    : rs_unit(rs_sub(centre, side));
    return (rs_basis){x, y, rs_unit(rs_cross(y, x))};
}

static rs_basis described_basis(const rigsim_rig *rig, const rs_axes *axes) {
    return basis_at(axes, rs_described_position(rig, axes->centre_node),
                    rs_described_position(rig, axes->back_node), rs_described_position(rig, axes->side_node));
}

static rs_vec in_basis(const rs_basis *basis, rs_vec a) {
    rs_basis reciprocal = {rs_cross(basis->y, basis->z), rs_cross(basis->z, basis->x),
                           rs_cross(basis->x, basis->y)};
    return rs_scale(rs_unrotate(&reciprocal, a), 1 / rs_dot(basis->x, reciprocal.x));
}

static void choose_other_nodes(const rigsim_rig *rig, rs_axes *axes, rs_vec forward) {
    float score;
    axes->back_node = best_node(rig, axes->centre_node, along_either_way, forward, &score);
    if (score < LEAST_SINE)
        axes->back_node = best_node(rig, axes->centre_node, across, forward, &score);
    rs_vec behind = rs_unit(rs_described_span(rig, axes->centre_node, axes->back_node));
    axes->side_node = best_node(rig, axes->centre_node, across, behind, &score);
    if (score < LEAST_SINE)
        axes->side_node = axes->centre_node;
}

static float off_the_grid(rs_vec level) {
    return rs_min(fabsf(level.x), fabsf(level.z));
}

// The back node and the left node each give a heading. Where they differ, one is askew, and vehicles are
// drawn along an axis.
static rs_vec truer_heading(rs_vec forward, rs_vec right) {
    rs_vec by_back = rs_unit(rs_across(forward, UP)), by_left = unit_or(rs_cross(UP, right), by_back);
    by_left = rs_dot(by_left, by_back) < 0 ? rs_negate(by_left) : by_left;
    return rs_dot(by_left, by_back) > SLIGHTLY_ASKEW && off_the_grid(by_left) < off_the_grid(by_back)
               ? by_left
               : by_back;
}

// Authors pick nodes that are nearly in line. But an aircraft may be drawn as it sits on its tail wheel.
static bool is_meant_level(const rigsim_rig *rig, rs_vec up) {
    return fabsf(rs_unit(up).y) > SLIGHTLY_ASKEW && !rs_desc_count(rig->desc, RIGSIM_TABLE_WINGS);
}

void rs_rig_choose_axes(rigsim_rig *rig) {
    rigsim_vehicle *vehicle = rs_desc_vehicle(rig->desc);
    bool names_back = vehicle->back_node != RIGSIM_NONE, names_left = vehicle->left_node != RIGSIM_NONE;
    fill_in_nodes(rig, vehicle);
    rs_axes *axes = &rig->axes;
    *axes =
        (rs_axes){vehicle->centre_node, vehicle->back_node, vehicle->left_node, {1, 0, 0}, {0, 1, 0}, false};
    rs_vec forward = rs_unit(rs_described_span(rig, axes->back_node, axes->centre_node));
    rs_vec right = rs_unit(rs_described_span(rig, axes->side_node, axes->centre_node));
    rs_vec up = rs_cross(right, forward);
    bool spans = rs_length(up) > LEAST_SINE, stands_in = vehicle->heading_offset != 0;
    axes->mirrored = names_left && up.y < -LEAST_SINE;
    if (names_back && names_left && spans && !stands_in) {
        axes->right.y = axes->mirrored ? -1 : 1;
        if (!is_meant_level(rig, up))
            return;
        forward = truer_heading(forward, right);
    }

    // A back node that only stands in for one gives no more than the heading.
    if (stands_in || names_left)
        forward = rs_across(rs_turn(forward, UP, vehicle->heading_offset), UP);
    forward = names_back ? unit_or(forward, FORWARD) : FORWARD;
    if (stands_in || !spans)
        choose_other_nodes(rig, axes, forward);
    rs_basis basis = described_basis(rig, axes);
    axes->forward = in_basis(&basis, forward);
    axes->right = in_basis(&basis, unit_or(rs_cross(forward, UP), RIGHT));
}

rs_frame rs_frame_at(const rs_axes *axes, rs_vec centre, rs_vec back, rs_vec side) {
    rs_basis basis = basis_at(axes, centre, back, side);
    rs_vec forward = rs_unit(rs_rotate(&basis, axes->forward)),
           right = rs_unit(rs_rotate(&basis, axes->right));
    return (rs_frame){forward, rs_unit(rs_cross(right, forward)), right};
}

rs_frame rs_described_frame(const rigsim_rig *rig) {
    const rs_axes *axes = &rig->axes;
    return rs_frame_at(axes, rs_described_position(rig, axes->centre_node),
                       rs_described_position(rig, axes->back_node),
                       rs_described_position(rig, axes->side_node));
}

rs_basis rs_level_axes(const rigsim_rig *rig) {
    const rs_vec up = {0, 1, 0};
    rs_vec forward =
        rs_unit(rs_across(rs_described_span(rig, rig->vehicle->back_node, rig->vehicle->centre_node), up));
    forward = rs_dot(forward, forward) > 0 ? rs_turn(forward, up, rig->vehicle->heading_offset)
                                           : (rs_vec){-1, 0, 0};
    return (rs_basis){forward, up, rs_cross(forward, up)};
}
