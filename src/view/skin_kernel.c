#include "base/simd/wide.h"
#include "view/skin.h"

#include <string.h>

#define FARTHEST 1e30f

RS_INLINE wide3 drawn_nodes(const rs_shape *shape, const rs_picks *picks) {
    const rs_nodes *nodes = &shape->actor->nodes;
    return w3_add_scaled(w3_fetch(nodes->position, picks), w3_fetch(nodes->velocity, picks),
                         w_all(-shape->lag));
}

RS_INLINE wide3 combine(wide3 x, wide3 y, wide3 z, wide3 amounts) {
    return w3_add_scaled(w3_add_scaled(w3_scale(x, amounts.x), y, amounts.y), z, amounts.z);
}

RS_INLINE wide3 turned(const rs_basis *axes, wide3 a) {
    return combine(w3_all(axes->x), w3_all(axes->y), w3_all(axes->z), a);
}

RS_INLINE void scatter(char *out, size_t stride, uint32_t count, wide3 a) {
    wide high = w_all(FARTHEST), low = w_all(-FARTHEST);
    rs_quad quads[RS_LANES];
    w3_store_quads(quads, (wide3){w_clamp(a.x, low, high), w_clamp(a.y, low, high), w_clamp(a.z, low, high)});
    for (uint32_t lane = 0; lane < count; lane++)
        memcpy(out + lane * stride, &quads[rs_quad_of_lane(lane)], 3 * sizeof(float));
}

RS_INLINE void deform_block(const rs_skin_block *block, const rs_shape *shape, const rs_skin_target *target,
                            uint32_t first, uint32_t count) {
    wide3 corner = drawn_nodes(shape, &block->nodes[0]);
    wide3 x = w3_sub(drawn_nodes(shape, &block->nodes[1]), corner);
    wide3 y = w3_sub(drawn_nodes(shape, &block->nodes[2]), corner);
    wide3 z = w3_unit(w3_cross(x, y));
    wide3 position = w3_add(corner, combine(x, y, z, w3_load(&block->position)));
    scatter(target->positions + first * target->stride, target->stride, count,
            w3_add(turned(&target->axes, position), w3_all(target->origin)));
    if (target->normals)
        scatter(target->normals + first * target->stride, target->stride, count,
                w3_unit(turned(&target->axes, combine(x, y, z, w3_load(&block->normal)))));
}

void RS_KERNEL(rs_skin_deform)(const rigsim_skin *skin, const rs_shape *shape, const rs_skin_target *target) {
    // Copies, which the compiler can tell that no output overwrites.
    const rs_shape from = *shape;
    const rs_skin_target to = *target;
    uint32_t whole = skin->vertex_count / RS_LANES, rest = skin->vertex_count % RS_LANES;
    for (uint32_t block = 0; block < whole; block++)
        deform_block(&skin->blocks[block], &from, &to, block * RS_LANES, RS_LANES);
    if (rest)
        deform_block(&skin->blocks[whole], &from, &to, whole * RS_LANES, rest);
}
