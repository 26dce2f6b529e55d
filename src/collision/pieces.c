#include "collision/pieces.h"

static const rs_point ZERO = {0, 0, 0};

static bool offer(rs_piece_search *search, const rs_piece *piece) {
    return rs_boxes_overlap(rs_convex_box(&piece->convex), search->box) && search->visit(search, piece);
}

static bool search_mesh(const rs_mesh *mesh, rs_width width, rs_piece_search *search) {
    rs_box_walk walk = rs_walk_within(search->box);
    for (uint32_t block, found; (found = RS_DISPATCH(width, rs_next_overlaps)(&walk, &mesh->tree, &block));) {
        for (; found; found &= found - 1) {
            const rs_facet *facet = &mesh->facets[block * RS_LANES + rs_lowest_bit(found)];
            rs_piece piece = {{.count = 3}, facet->normal, facet->surface, facet->number};
            for (uint32_t i = 0; i < 3; i++)
                piece.convex.points[i] = rs_point_add(ZERO, facet->corners[i]);
            if (offer(search, &piece))
                return true;
        }
    }
    return false;
}

static uint32_t cell_at(const rs_heightfield *field, uint32_t axis, float coordinate) {
    double cell = coordinate * field->per_spacing[axis], last = (axis ? field->rows : field->columns) - 2;
    return (uint32_t)(cell > last ? last : cell > 0 ? cell : 0);
}

static bool search_cell(const rs_heightfield *field, uint32_t i, uint32_t j, rs_piece_search *search) {
    // Corner k is k % 2 samples along x and k / 2 along z. A cell is split from corner 0 to 3, or from 1
    // to 2.
    static const uint8_t TRIANGLES[2][2][3] = {{{0, 3, 1}, {0, 2, 3}}, {{0, 2, 1}, {1, 2, 3}}};
    const float *row = field->heights + (size_t)j * field->columns + i, *next = row + field->columns;
    const float heights[] = {row[0], row[1], next[0], next[1]};
    if (rs_max(rs_max(heights[0], heights[1]), rs_max(heights[2], heights[3])) < search->box.min.y)
        return false;
    uint32_t cell = j * (field->columns - 1) + i;
    for (uint32_t half = 0; half < 2; half++) {
        rs_piece piece = {
            {.count = 3}, .surface = field->surfaces ? field->surfaces[cell] : RIGSIM_NONE, cell};
        rs_point *points = piece.convex.points;
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t corner = TRIANGLES[field->alternates && j % 2][half][k], column = i + corner % 2,
                     line = j + corner / 2;
            points[k] = (rs_point){column * field->spacing[0], heights[corner], line * field->spacing[1]};
        }
        piece.front =
            rs_unit(rs_cross(rs_point_sub(points[1], points[0]), rs_point_sub(points[2], points[0])));
        if (offer(search, &piece))
            return true;
    }
    return false;
}

static bool search_heightfield(const rs_heightfield *field, rs_piece_search *search) {
    const rs_box box = search->box;
    for (uint32_t j = cell_at(field, 1, box.min.z); j <= cell_at(field, 1, box.max.z); j++)
        for (uint32_t i = cell_at(field, 0, box.min.x); i <= cell_at(field, 0, box.max.x); i++)
            if (search_cell(field, i, j, search))
                return true;
    return false;
}

bool rs_search_collider_pieces(const rs_collider *collider, rs_width width, rs_piece_search *search) {
    const rigsim_geometry *geometry = collider->options.geometry;
    if (collider->options.shape == RIGSIM_SHAPE_PLANE)
        return false;
    if (!geometry)
        return offer(search,
                     &(rs_piece){rs_convex_of(&collider->options), {0, 0, 0}, RIGSIM_NONE, RIGSIM_NONE});
    return geometry->is_mesh ? search_mesh(&geometry->mesh, width, search)
                             : search_heightfield(&geometry->field, search);
}

static rs_piece piece_of_feature(const rs_actor *actor, const rs_patch *patch, uint32_t feature) {
    const rs_skin *skin = &actor->rig->collision->skin;
    rs_piece piece = {{.count = 1}, .surface = RS_COVER_SURFACE, RIGSIM_NONE};
    if (feature < RS_FIRST_FACE) {
        piece.convex.points[0] =
            rs_point_add(ZERO, rs_quad_position(actor, rs_picked_quad(&patch->nodes, feature)));
        return piece;
    }
    const uint32_t *nodes;
    if (feature < RS_FIRST_EDGE) {
        const rs_skin_face *face = &skin->faces[patch->first_face + feature - RS_FIRST_FACE];
        nodes = face->nodes, piece.convex.count = 3;
        piece.surface = face->surface, piece.index = face->triangle;
    } else {
        nodes = skin->edges[patch->first_edge + feature - RS_FIRST_EDGE].nodes, piece.convex.count = 2;
    }
    for (uint32_t i = 0; i < piece.convex.count; i++)
        piece.convex.points[i] = rs_point_add(ZERO, rs_node_position(actor, nodes[i]));
    return piece;
}

// It only reads, so it goes by the nodes and not by the actor's tree.
bool rs_search_skin_pieces(const rs_actor *actor, rs_piece_search *search) {
    const rs_skin *skin = &actor->rig->collision->skin;
    for (uint32_t index = 0; index < skin->patch_count; index++) {
        const rs_patch *patch = &skin->patches[index];
        rs_box box = rs_box_empty();
        for (uint32_t lane = 0; lane < patch->node_count; lane++)
            box = rs_box_with(box, rs_quad_position(actor, rs_picked_quad(&patch->nodes, lane)));
        if (!rs_boxes_overlap(box, search->box))
            continue;
        for (uint32_t left = patch->roles[RS_MEETS_OTHERS] & ~actor->collision->torn[index]; left;
             left &= left - 1) {
            rs_piece piece = piece_of_feature(actor, patch, rs_lowest_bit(left));
            if (offer(search, &piece))
                return true;
        }
    }
    return false;
}
