// Boxes and turned shapes, for stand-ins.
#include "model/builder.h"

enum {
    SEGMENTS = 24, // round a turned shape
};

void rs_model_add_box(model_builder *b, rs_vec centre, const rs_basis *half_sides) {
    static const float CORNERS[4][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const rs_vec sides[3] = {half_sides->x, half_sides->y, half_sides->z};
    for (uint32_t face = 0; face < 6; face++) {
        rs_vec out = rs_scale(sides[face % 3], face < 3 ? 1 : -1);
        rs_vec across = sides[(face + 1) % 3], up = sides[(face + 2) % 3];
        uint32_t at = rs_model_vertex_count(b);
        for (uint32_t i = 0; i < 4; i++) {
            rs_vec corner = rs_add_scaled(rs_add_scaled(out, across, CORNERS[i][0]), up, CORNERS[i][1]);
            rs_model_add_vertex(b, rs_add(centre, corner), rs_unit(out), 0, 0);
        }
        rs_model_add_quad(b, (const uint32_t[4]){at, at + 1, at + 2, at + 3}, face >= 3);
    }
}

static rs_vec about_axis(uint32_t axis, float along, float radius, double angle) {
    float xyz[3];
    xyz[axis] = along;
    xyz[(axis + 1) % 3] = radius * (float)rs_cos(angle);
    xyz[(axis + 2) % 3] = radius * (float)rs_sin(angle);
    return rs_vec_of(xyz);
}

void rs_model_add_turned(model_builder *b, uint32_t axis, const model_outline *outline, uint32_t count) {
    for (const model_outline *from = outline, *to = from + 1; to < outline + count; from++, to++) {
        uint32_t first = rs_model_vertex_count(b);
        for (uint32_t i = 0; i < SEGMENTS; i++) {
            double angle = 2 * RS_PI * i / SEGMENTS;
            rs_vec normal =
                rs_unit(about_axis(axis, from->radius - to->radius, to->along - from->along, angle));
            rs_model_add_vertex(b, about_axis(axis, from->along, from->radius, angle), normal, 0, 0);
            rs_model_add_vertex(b, about_axis(axis, to->along, to->radius, angle), normal, 0, 0);
            uint32_t here = first + 2 * i, next = first + 2 * ((i + 1) % SEGMENTS);
            rs_model_add_quad(b, (const uint32_t[4]){here, next, next + 1, here + 1}, false);
        }
    }
}

void rs_model_smooth(rigsim_vertex *vertices, uint32_t vertex_count, const uint32_t *indices,
                     uint32_t count) {
    for (uint32_t i = 0; i < vertex_count; i++)
        rs_vec_store(vertices[i].normal, (rs_vec){0, 0, 0});
    for (const uint32_t *corners = indices; corners < indices + count; corners += 3) {
        rs_vec first = rs_vec_of(vertices[corners[0]].position);
        rs_vec normal = rs_unit(rs_cross(rs_sub(rs_vec_of(vertices[corners[1]].position), first),
                                         rs_sub(rs_vec_of(vertices[corners[2]].position), first)));
        for (uint32_t i = 0; i < 3 && rs_vec_is_finite(normal); i++)
            rs_vec_store(vertices[corners[i]].normal, rs_add(rs_vec_of(vertices[corners[i]].normal), normal));
    }
    for (uint32_t i = 0; i < vertex_count; i++)
        rs_vec_store(vertices[i].normal, rs_unit(rs_vec_of(vertices[i].normal)));
}
