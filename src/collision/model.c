// Compiles what contact needs to know of a rig.
#include "base/sort.h"
#include "collision/state.h"

#include <string.h>

static void mark_ring(rigsim_rig *rig, rs_node_traits *traits, rigsim_list ring, uint32_t wheel) {
    const uint32_t *nodes = rs_desc_indices(rig->desc, ring);
    for (uint32_t i = 0; i < ring.count; i++)
        traits[rs_node_quad(rig, nodes[i])].part = wheel;
}

static void compile_nodes(rigsim_rig *rig, rs_collision_model *model) {
    for (uint32_t i = 0; i < rig->node_count; i++) {
        const rigsim_node *node = &rig->nodes[i];
        uint32_t quad = rs_node_quad(rig, i), flags = node->flags;
        uint8_t bit = (uint8_t)(1u << rs_lane_of_quad(quad));
        rs_row_roles *roles = &model->roles[quad / RS_LANES];
        model->traits[quad] = (rs_node_traits){node->friction, node->area, node->volume, rig->wheel_count};
        roles->ground |= (flags & RIGSIM_NODE_TOUCHES_GROUND) && !(flags & RIGSIM_NODE_FIXED) ? bit : 0;
        roles->self |= flags & RIGSIM_NODE_TOUCHES_SELF ? bit : 0;
        roles->linked |= flags & RIGSIM_NODE_TOUCHES_LINKED ? bit : 0;
        roles->others |= flags & RIGSIM_NODE_TOUCHES_OTHERS ? bit : 0;
        model->meets_linked |= roles->linked != 0;
        model->meets_others |= roles->others != 0;
    }
    for (uint32_t wheel = 0; wheel < rig->wheel_count; wheel++) {
        mark_ring(rig, model->traits, rig->wheels[wheel].ring, wheel);
        mark_ring(rig, model->traits, rig->wheels[wheel].other_ring, wheel);
    }
}

// Names past the most that a world can have share the last place.
static uint32_t intern_name(rs_collision_model *model, const char *name) {
    for (uint32_t i = 0; i < model->surface_name_count; i++)
        if (strcmp(model->surface_names[i], name) == 0)
            return i;
    if (model->surface_name_count < RIGSIM_MAX_SURFACES)
        model->surface_names[model->surface_name_count++] = name;
    return model->surface_name_count - 1;
}

// A number for its corners, whatever their order: 20 bits each.
static uint64_t corner_key(const rigsim_triangle *triangle) {
    uint64_t corners[3] = {triangle->nodes[0], triangle->nodes[1], triangle->nodes[2]};
    rs_sort(corners, 3);
    uint64_t is_hull = (triangle->flags & RIGSIM_TRIANGLE_CONVEX_HULL) != 0;
    return is_hull << 60 | corners[0] << 40 | corners[1] << 20 | corners[2];
}

// Adds a key, which is not 0, to a hash set with room to spare; false if it was there.
static bool insert(uint64_t *set, uint32_t size, uint64_t key) {
    uint32_t at = (uint32_t)(rs_hash_word(rs_hash_word(0, (uint32_t)key), (uint32_t)(key >> 32)) % size);
    while (set[at] && set[at] != key)
        at = (at + 1) % size;
    bool is_new = !set[at];
    set[at] = key;
    return is_new;
}

// A second triangle on the same corners would find nothing left to do, so it is left out.
static void compile_triangles(rigsim_rig *rig, rs_collision_model *model, rs_pool *scratch) {
    const rigsim_triangle *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_TRIANGLES);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES);
    uint64_t *seen = RS_TAKE(scratch, uint64_t, 2 * count);
    model->triangles = RS_TAKE(&rig->pool, rs_triangle, count);
    model->surface_names =
        RS_TAKE(&rig->pool, const char *, count < RIGSIM_MAX_SURFACES ? count : RIGSIM_MAX_SURFACES);
    if (scratch->failed || rig->pool.failed)
        return;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *nodes = rows[i].nodes;
        if (nodes[0] == nodes[1] || nodes[1] == nodes[2] || nodes[0] == nodes[2] ||
            !insert(seen, 2 * count, corner_key(&rows[i])))
            continue;
        model->triangles[model->triangle_count++] = (rs_triangle){
            .quads = {rs_node_quad(rig, nodes[0]), rs_node_quad(rig, nodes[1]), rs_node_quad(rig, nodes[2])},
            .name = intern_name(model, rigsim_desc_text(rig->desc, rows[i].surface)),
            .number = i,
            .is_hull = rows[i].flags & RIGSIM_TRIANGLE_CONVEX_HULL,
        };
    }
}

static rs_vec rest_position(const rigsim_rig *rig, uint32_t quad) {
    return rs_described_position(rig, rig->layout.node_of_quad[quad]);
}

// The one farthest from a point, or from the line through it along a unit axis.
static uint32_t farthest(const rigsim_rig *rig, const uint32_t *quads, uint32_t count, rs_vec from,
                         rs_vec axis) {
    uint32_t best = quads[0];
    float most = 0;
    for (uint32_t i = 0; i < count; i++) {
        float distance = rs_length(rs_across(rs_sub(rest_position(rig, quads[i]), from), axis));
        if (distance > most)
            most = distance, best = quads[i];
    }
    return best;
}

static void choose_frame(const rigsim_rig *rig, uint32_t frame[RS_FRAME_NODES], const uint32_t *quads,
                         uint32_t count) {
    rs_vec none = {0, 0, 0};
    frame[0] = farthest(rig, quads, count, rest_position(rig, quads[0]), none);
    rs_vec first = rest_position(rig, frame[0]);
    frame[1] = farthest(rig, quads, count, first, none);
    frame[2] = farthest(rig, quads, count, first, rs_unit(rs_sub(rest_position(rig, frame[1]), first)));
}

static void compile_watch(rigsim_rig *rig, rs_collision_model *model, rs_pool *scratch) {
    uint32_t quad_count = rig->layout.row_count * RS_LANES, count = 0;
    bool *is_corner = RS_TAKE(scratch, bool, quad_count), has_triangles = false, has_nodes = false;
    uint32_t *quads = RS_TAKE(scratch, uint32_t, quad_count);
    if (scratch->failed)
        return;
    for (const rs_triangle *t = model->triangles; t < model->triangles + model->triangle_count; t++)
        if (!t->is_hull)
            has_triangles = is_corner[t->quads[0]] = is_corner[t->quads[1]] = is_corner[t->quads[2]] = true;
    for (uint32_t quad = 0; quad < quad_count; quad++) {
        bool touches = model->roles[quad / RS_LANES].self >> rs_lane_of_quad(quad) & 1;
        has_nodes |= touches;
        if (touches || is_corner[quad])
            quads[count++] = quad;
    }
    if (!has_triangles || !has_nodes)
        return;
    model->watched_blocks = rs_blocks_for(count);
    model->watched = RS_TAKE(&rig->pool, rs_picks, model->watched_blocks);
    for (uint32_t i = 0; model->watched && i < model->watched_blocks * RS_LANES; i++)
        model->watched[i / RS_LANES].offset[i % RS_LANES] =
            quads[i < count ? i : 0] * (uint32_t)sizeof(rs_quad);
    choose_frame(rig, model->frame_quads, quads, count);
}

void rs_compile_collision(rigsim_rig *rig, rs_log *log) {
    (void)log;
    rs_collision_model *model = RS_TAKE(&rig->pool, rs_collision_model, 1);
    rs_node_traits *traits = RS_TAKE(&rig->pool, rs_node_traits, rig->layout.row_count * RS_LANES);
    rs_row_roles *roles = RS_TAKE(&rig->pool, rs_row_roles, rig->layout.row_count);
    if (rig->pool.failed)
        return;
    *model = (rs_collision_model){.traits = traits, .roles = roles, .range = rig->vehicle->collision_range};
    rig->collision = model;
    compile_nodes(rig, model);
    model->grip = rs_compile_grip(rig);
    model->is_firm = rig->vehicle->flags & RIGSIM_VEHICLE_FIRM_CONTACT;

    rs_pool scratch = {.allocator = rig->pool.allocator};
    compile_triangles(rig, model, &scratch);
    if (!rig->pool.failed)
        compile_watch(rig, model, &scratch);
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}

void rs_archive_quad(rs_archive *archive, const rigsim_rig *rig, uint32_t *quad) {
    uint32_t node = rs_archive_restoring(archive) ? 0 : rig->layout.node_of_quad[*quad];
    rs_archive_below(archive, &node, rig->node_count);
    if (rs_archive_restoring(archive))
        *quad = rs_node_quad(rig, archive->failed ? 0 : node);
}

void rs_archive_triangle(rs_archive *archive, const rs_collision_model *model, uint32_t *index) {
    uint32_t number = rs_archive_restoring(archive) ? 0 : model->triangles[*index].number;
    rs_archive_words(archive, &number, 1);
    if (!rs_archive_restoring(archive))
        return;
    // They are in the description's order, less those that were left out.
    uint32_t at = number < model->triangle_count ? number + 1 : model->triangle_count;
    while (at > 0 && model->triangles[at - 1].number > number)
        at--;
    archive->failed |= at == 0 || model->triangles[at - 1].number != number;
    *index = archive->failed ? 0 : at - 1;
}
