#include "collision/decks.h"

static const float LEVEL = 0.85f;  // the upward part of a deck's normal, at least
static const float LEAST_AREA = 8; // m^2: more than the floor of a car
static const float SMALLEST_CELL =
    0.25f;                           // m: walls at the border, which may lean in a little, are not over it
static const float MOST_CELLS = 128; // along a side
static const float HEADROOM_RATIO = 0.6f; // of its width, which leaves a bus its roof
static const float MOST_HEADROOM = 4.5f;  // m, for a lorry
static const float FLOOR_DEPTH = 0.15f;   // m over it within which things are part of the floor
static const float FRAME_DEPTH = 1;       // m: a level this near over another is the top of the same floor

enum {
    MOST_WORK = 1 << 22, // cells looked at
};

// Its area seen from above; 0 unless it is authored and level.
static float level_area(const rs_skin_draft *draft, const rs_skin_face *face, rs_vec corners[3]) {
    const rigsim_triangle *rows = rs_desc_rows(draft->rig->desc, RIGSIM_TABLE_TRIANGLES);
    for (uint32_t i = 0; i < 3; i++)
        corners[i] = rs_described_position(draft->rig, face->nodes[i]);
    rs_vec area = rs_cross(rs_sub(corners[1], corners[0]), rs_sub(corners[2], corners[0]));
    bool is_authored =
        face->triangle != RIGSIM_NONE && !(rows[face->triangle].flags & RIGSIM_TRIANGLE_CONVEX_HULL);
    return is_authored && fabsf(area.y) > LEVEL * rs_length(area) ? fabsf(area.y) / 2 : 0;
}

static uint32_t column_at(const rs_decks *decks, float x) {
    return (uint32_t)rs_clamp((x - decks->box.min.x) / decks->cell, 0, (float)decks->columns - 1);
}

static uint32_t row_at(const rs_decks *decks, float z) {
    return (uint32_t)rs_clamp((z - decks->box.min.z) / decks->cell, 0, (float)decks->rows - 1);
}

// Keeps the lowest level of each cell, or then the top of that one's frame. Returns the cells looked at.
static uint32_t draw(rs_decks *decks, const rs_vec corners[3], bool is_top) {
    rs_box box = rs_box_with(rs_box_with((rs_box){corners[0], corners[0]}, corners[1]), corners[2]);
    rs_vec first = rs_sub(corners[1], corners[0]), second = rs_sub(corners[2], corners[0]);
    float per_area = 1 / (first.x * second.z - first.z * second.x);
    uint32_t work = 0;
    for (uint32_t row = row_at(decks, box.min.z); row <= row_at(decks, box.max.z); row++) {
        for (uint32_t column = column_at(decks, box.min.x); column <= column_at(decks, box.max.x);
             column++, work++) {
            float x = decks->box.min.x + ((float)column + 0.5f) * decks->cell - corners[0].x;
            float z = decks->box.min.z + ((float)row + 0.5f) * decks->cell - corners[0].z;
            float u = (x * second.z - z * second.x) * per_area, v = (first.x * z - first.z * x) * per_area;
            float height = corners[0].y + u * first.y + v * second.y,
                  *kept = &decks->heights[row * decks->columns + column];
            if (rs_min(u, v) >= -FLT_EPSILON * MOST_CELLS && u + v <= 1 + FLT_EPSILON * MOST_CELLS &&
                (is_top ? height > *kept && height < *kept + FRAME_DEPTH : height < *kept))
                *kept = height;
        }
    }
    return work;
}

static bool is_over_deck(const rs_decks *decks, rs_vec point) {
    uint32_t column = column_at(decks, point.x), row = row_at(decks, point.z);
    if (column == 0 || row == 0 || column + 1 == decks->columns || row + 1 == decks->rows)
        return false;
    const float *cell = &decks->heights[row * decks->columns + column];
    return point.y > *cell + FLOOR_DEPTH && point.y < *cell + decks->headroom &&
           rs_max(rs_max(cell[-1], cell[1]), rs_max(*(cell - decks->columns), cell[decks->columns])) <
               FLT_MAX;
}

// What has nodes of its own over a deck is a cab, a crane or an engine.
static bool is_built_over(const rs_decks *decks, const rs_skin_draft *draft) {
    for (uint32_t node = 0; node < draft->rig->node_count; node++)
        if (draft->flags[node] & RIGSIM_NODE_TOUCHES_GROUND && !draft->is_wheel[node] &&
            is_over_deck(decks, rs_described_position(draft->rig, node)))
            return true;
    return false;
}

rs_decks rs_find_decks(const rs_skin_draft *draft) {
    rs_decks decks = {.box = rs_box_empty()};
    rs_vec corners[3];
    float area = 0;
    for (uint32_t i = 0; i < draft->face_count; i++) {
        float own = level_area(draft, &draft->faces[i], corners);
        for (uint32_t k = 0; own > 0 && k < 3; k++)
            decks.box = rs_box_with(decks.box, corners[k]);
        area += own;
    }
    if (!(area >= LEAST_AREA))
        return decks;
    rs_vec size = rs_sub(decks.box.max, decks.box.min);
    decks.cell = rs_max(rs_max(size.x, size.z) / MOST_CELLS, SMALLEST_CELL);
    decks.headroom = rs_min(HEADROOM_RATIO * rs_min(size.x, size.z), MOST_HEADROOM);
    decks.columns = (uint32_t)(size.x / decks.cell + 0.5f) + 1,
    decks.rows = (uint32_t)(size.z / decks.cell + 0.5f) + 1;
    decks.heights = RS_TAKE(draft->scratch, float, decks.columns *decks.rows);
    if (!decks.heights)
        return decks;
    for (uint32_t i = 0; i < decks.columns * decks.rows; i++)
        decks.heights[i] = FLT_MAX;
    uint32_t work = 0;
    for (uint32_t i = 0; i < 2 * draft->face_count && work < MOST_WORK; i++)
        if (level_area(draft, &draft->faces[i % draft->face_count], corners) > 0)
            work += draw(&decks, corners, i >= draft->face_count);
    if (work >= MOST_WORK || is_built_over(&decks, draft))
        decks.heights = NULL;
    return decks;
}

bool rs_blocks_deck(const rs_decks *decks, const rs_vec corners[3]) {
    static const float SAMPLES[][2] = {{0.33f, 0.33f}, {0.5f, 0.05f}, {0.05f, 0.5f}, {0.47f, 0.47f},
                                       {0.15f, 0.15f}, {0.7f, 0.15f}, {0.15f, 0.7f}};
    rs_vec first = rs_sub(corners[1], corners[0]), second = rs_sub(corners[2], corners[0]);
    for (uint32_t i = 0; decks->heights && i < RS_COUNT_OF(SAMPLES); i++)
        if (is_over_deck(
                decks, rs_add_scaled(rs_add_scaled(corners[0], first, SAMPLES[i][0]), second, SAMPLES[i][1])))
            return true;
    return false;
}
