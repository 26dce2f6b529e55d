#include "collision/depth_maps.h"

static const float NEAR_ENOUGH = 0.6f; // pixels of depth: a face this close under the outermost covers for it
static const float GRAZING = 0.3f;     // the cosine below which a face is too oblique to be judged

// No axis is quite square to a rig, whose faces and rows of nodes would then fall on the pixels' borders.
static const rs_vec AXES[RS_VIEW_AXES] = {
    {1, 0.01f, 0.02f}, {0.02f, 1, 0.01f}, {0.01f, 0.02f, 1}, {1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {1, 1, -1},
};

typedef enum action {
    DRAW,
    COUNT,
    COVER,
} action;

bool rs_open_depth_maps(rs_depth_maps *maps, rs_pool *pool, rs_box box, float pixel_size) {
    for (uint32_t i = 0; i < RS_VIEW_AXES; i++) {
        rs_depth_map *map = &maps->maps[i];
        rs_vec z = rs_unit(AXES[i]), x = rs_perpendicular(z);
        map->axes = (rs_basis){rs_scale(x, 1 / pixel_size), rs_scale(rs_cross(z, x), 1 / pixel_size),
                               rs_scale(z, 1 / pixel_size)};
        rs_box seen = rs_box_empty();
        for (uint32_t k = 0; k < 8; k++) {
            rs_vec corner = {k & 1 ? box.max.x : box.min.x, k & 2 ? box.max.y : box.min.y,
                             k & 4 ? box.max.z : box.min.z};
            seen = rs_box_with(seen, rs_unrotate(&map->axes, corner));
        }
        seen = rs_box_grown(seen, 2);
        map->corner = seen.min;
        map->width = (uint32_t)(seen.max.x - seen.min.x) + 1;
        map->height = (uint32_t)(seen.max.y - seen.min.y) + 1;
        map->pixels = RS_TAKE(pool, rs_depth_pixel, (size_t)map->width * map->height);
        for (uint32_t at = 0; map->pixels && at < map->width * map->height; at++)
            map->pixels[at].depths[0] = map->pixels[at].depths[1] = FLT_MAX;
    }
    return !pool->failed;
}

static rs_vec project(const rs_depth_map *map, rs_vec point) {
    rs_vec at = rs_sub(rs_unrotate(&map->axes, point), map->corner);
    return (rs_vec){rs_clamp(at.x, 1, (float)map->width - 2), rs_clamp(at.y, 1, (float)map->height - 2),
                    at.z};
}

static void visit_pixel(rs_depth_pixel *pixel, float depth, action act, rs_exposure *exposure) {
    for (uint32_t side = 0; side < 2; side++, depth = -depth) {
        if (act == DRAW)
            pixel->depths[side] = rs_min(pixel->depths[side], depth);
        else if (depth <= pixel->depths[side] + NEAR_ENOUGH) {
            exposure->seen++;
            exposure->bare += !pixel->covered[side];
            pixel->covered[side] |= act == COVER;
        }
    }
}

// Where a row crosses a triangle. The span is empty if it does not.
static void span_of_row(const rs_vec at[3], float y, float *left, float *right) {
    *left = FLT_MAX, *right = 0;
    for (uint32_t i = 0; i < 3; i++) {
        rs_vec a = at[i], b = at[i == 2 ? 0 : i + 1];
        if ((a.y <= y) == (b.y <= y))
            continue;
        float x = a.x + (b.x - a.x) * ((y - a.y) / (b.y - a.y));
        *left = rs_min(*left, x), *right = rs_max(*right, x);
    }
}

static rs_exposure visit_face(rs_depth_maps *maps, const rs_vec corners[3], action act) {
    rs_exposure exposure = {0, 0};
    for (rs_depth_map *map = maps->maps; map < maps->maps + RS_VIEW_AXES; map++) {
        const rs_vec at[3] = {project(map, corners[0]), project(map, corners[1]), project(map, corners[2])};
        rs_vec normal = rs_unit(rs_cross(rs_sub(at[1], at[0]), rs_sub(at[2], at[0])));
        if (!(fabsf(normal.z) > (act == COUNT ? GRAZING : 0.1f * GRAZING)))
            continue;
        float slope_x = -normal.x / normal.z, slope_y = -normal.y / normal.z, left, right;
        uint32_t last_row = (uint32_t)rs_max(rs_max(at[0].y, at[1].y), at[2].y);
        for (uint32_t y = (uint32_t)rs_min(rs_min(at[0].y, at[1].y), at[2].y) + 1; y <= last_row; y++) {
            span_of_row(at, (float)y, &left, &right);
            float depth = at[0].z + slope_y * ((float)y - at[0].y);
            for (uint32_t x = left <= right ? (uint32_t)left + 1 : UINT32_MAX; x <= (uint32_t)right; x++) {
                visit_pixel(&map->pixels[y * map->width + x], depth + slope_x * ((float)x - at[0].x), act,
                            &exposure);
                maps->work++;
            }
        }
    }
    return exposure;
}

void rs_draw_face(rs_depth_maps *maps, const rs_vec corners[3]) {
    visit_face(maps, corners, DRAW);
}

rs_exposure rs_face_exposure(rs_depth_maps *maps, const rs_vec corners[3]) {
    return visit_face(maps, corners, COUNT);
}

void rs_cover_with_face(rs_depth_maps *maps, const rs_vec corners[3]) {
    visit_face(maps, corners, COVER);
}

static bool hides(const rs_depth_pixel *pixel, uint32_t side, float depth) {
    const float slack = 2; // pixels: the point is not at this one's centre, and the surface may slope
    return pixel->depths[side] <= (side ? -depth : depth) + (pixel->covered[side] ? slack : -slack);
}

bool rs_point_stands_out(const rs_depth_maps *maps, rs_vec point) {
    for (const rs_depth_map *map = maps->maps; map < maps->maps + RS_VIEW_AXES; map++) {
        rs_vec at = project(map, point);
        const rs_depth_pixel *near = &map->pixels[(uint32_t)at.y * map->width + (uint32_t)at.x];
        const uint32_t round[] = {0, 1, map->width, map->width + 1};
        for (uint32_t side = 0; side < 2; side++) {
            bool hidden = false;
            for (uint32_t i = 0; i < RS_COUNT_OF(round); i++)
                hidden |= hides(near + round[i], side, at.z);
            if (!hidden)
                return true;
        }
    }
    return false;
}
