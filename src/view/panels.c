// Textured triangles between nodes, shaded smoothly within each group.
#include "base/float_mode.h"
#include "view/frames.h"
#include "view/model.h"

#include <string.h>

static uint64_t identity_of(const rigsim_panel *panels, uint32_t corner) {
    return (uint64_t)panels[corner / 3].group << 32 | panels[corner / 3].nodes[corner % 3];
}

void rs_panels_compile(rs_view_model *model, rigsim_rig *rig) {
    const rigsim_panel *panels = rs_desc_rows(rig->desc, RIGSIM_TABLE_PANELS);
    uint32_t corners = 3 * rs_desc_count(rig->desc, RIGSIM_TABLE_PANELS), slots = 2 * corners;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    uint32_t *seen = RS_TAKE(&scratch, uint32_t, slots); // a hash table of corners, each plus 1
    model->lead_corner = RS_TAKE(&rig->pool, uint32_t, corners);
    rig->pool.failed |= scratch.failed;
    for (uint32_t corner = 0; corner < corners && !rig->pool.failed; corner++) {
        uint64_t identity = identity_of(panels, corner);
        uint32_t slot = (uint32_t)rs_hash_word(identity, 0) % slots;
        while (seen[slot] && identity_of(panels, seen[slot] - 1) != identity)
            slot = (slot + 1) % slots;
        seen[slot] = seen[slot] ? seen[slot] : corner + 1;
        model->lead_corner[corner] = seen[slot] - 1;
    }
    rs_pool_release(&scratch);
}

// The host's buffer need not be aligned.
static rs_vec normal_at(const char *vertex) {
    rs_vec normal;
    memcpy(&normal, vertex + offsetof(rigsim_vertex, normal), sizeof normal);
    return normal;
}

static void set_normal(char *vertex, rs_vec normal) {
    memcpy(vertex + offsetof(rigsim_vertex, normal), &normal, sizeof normal);
}

// Also adds its normal to the sums, which are kept in the lead corners' vertices.
static void write_panel(const rs_shape *shape, uint32_t row, char *out, size_t stride) {
    const rigsim_panel *panel =
        (const rigsim_panel *)rs_desc_rows(shape->rig->desc, RIGSIM_TABLE_PANELS) + row;
    rs_vec at[3];
    for (uint32_t i = 0; i < 3; i++)
        at[i] = rs_shape_node(shape, panel->nodes[i]);
    rs_vec normal = rs_unit(rs_cross(rs_sub(at[1], at[0]), rs_sub(at[2], at[0])));
    for (uint32_t i = 0; i < 3; i++) {
        rigsim_vertex vertex = {.texture = {panel->texture[2 * i], panel->texture[2 * i + 1]}};
        rs_vec_store(vertex.position, rs_to_host(shape, at[i], true));
        memcpy(out + (3 * row + i) * stride, &vertex, sizeof vertex);
        char *lead = out + shape->rig->view->lead_corner[3 * row + i] * stride;
        if (rs_vec_is_finite(normal))
            set_normal(lead, rs_add(normal_at(lead), normal));
    }
}

rigsim_status rigsim_actor_read_panels(const rigsim_world *world, rigsim_actor actor, const double *transform,
                                       void *out, uint32_t stride, uint32_t capacity) {
    rs_shape shape;
    rigsim_status status = rs_shape_of(world, actor, transform, &shape);
    if (status)
        return status;
    size_t step = stride ? stride : sizeof(rigsim_vertex);
    uint32_t count = rs_desc_count(shape.rig->desc, RIGSIM_TABLE_PANELS);
    if ((!out && capacity) || step < sizeof(rigsim_vertex))
        return RIGSIM_ERROR_ARGUMENT;
    if (capacity / 3 < count)
        return RIGSIM_ERROR_CAPACITY;
    rs_float_mode host = rs_float_mode_enter();
    char *vertices = out;
    for (uint32_t row = 0; row < count; row++)
        write_panel(&shape, row, vertices, step);
    for (uint32_t corner = 0; corner < 3 * count; corner++) {
        uint32_t lead = shape.rig->view->lead_corner[corner];
        rs_vec normal = normal_at(vertices + lead * step);
        set_normal(vertices + corner * step,
                   lead == corner ? rs_unit(rs_to_host(&shape, normal, false)) : normal);
    }
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}
