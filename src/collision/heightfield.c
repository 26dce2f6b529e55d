// Heightfields: two flat triangles to a cell, with everything under them solid.
#include "base/float_mode.h"
#include "collision/geometry.h"

#include <string.h>

static const float THICKNESS = 1000;      // m of solid under the lowest sample
static const double LEAST_SPACING = 1e-3; // m
static const double LEAST_TILE = 1.5;     // m

static const double BOUND_REACH = 1.5; // m round a node, that a bounding plane is made for

enum {
    MOST_BOUND_CELLS = 3, // each way from the node's
    BOUND_SAMPLES = 2 * MOST_BOUND_CELLS + 2,
};

static const rigsim_heightfield_data DEFAULTS = {.size = sizeof DEFAULTS, .spacing = {1, 1}};

// The plane of one triangle: its height at the cell's first corner, and its rise across the cell.
typedef struct slope {
    double base;
    float along_x, along_z;
} slope;

static bool is_split_back(const rs_heightfield *field, uint32_t j) {
    return field->alternates && j % 2;
}

// `far` picks the triangle on the side of the next row.
static slope slope_of(const rs_heightfield *field, uint32_t i, uint32_t j, bool far) {
    const float *row = field->heights + (size_t)j * field->columns + i, *next = row + field->columns;
    float along_x = far ? next[1] - next[0] : row[1] - row[0];
    float along_z = far == is_split_back(field, j) ? next[1] - row[1] : next[0] - row[0];
    return (slope){far ? (double)next[0] - along_z : row[0], along_x, along_z};
}

// x and z are fractions of the cell.
static bool is_far(const rs_heightfield *field, uint32_t j, double x, double z) {
    return is_split_back(field, j) ? x + z > 1 : z > x;
}

static rs_vec normal_of(const rs_heightfield *field, slope plane) {
    return rs_unit((rs_vec){-plane.along_x * (float)field->per_spacing[0], 1,
                            -plane.along_z * (float)field->per_spacing[1]});
}

static uint32_t cell_number(const rs_heightfield *field, uint32_t i, uint32_t j) {
    return j * (field->columns - 1) + i;
}

static uint32_t surface_of(const rs_heightfield *field, uint32_t i, uint32_t j) {
    return field->surfaces ? field->surfaces[cell_number(field, i, j)] : RIGSIM_NONE;
}

// ---- nodes

// A place over one cell.
typedef struct spot {
    uint32_t i, j;
    float x, z; // fractions of the cell
    slope plane;
} spot;

// m to the nearest side of its triangle, seen from above.
static float distance_within(const rs_heightfield *field, const spot *at) {
    const float across = (float)field->spacing[0], down = (float)field->spacing[1];
    float diagonal = fabsf(is_split_back(field, at->j) ? at->x + at->z - 1 : at->x - at->z);
    return rs_min(rs_min(rs_min(at->x, 1 - at->x) * across, rs_min(at->z, 1 - at->z) * down),
                  diagonal * across * down / sqrtf(across * across + down * down)) -
           4 * FLT_EPSILON * (across + down);
}

// How high the samples within some cells of it rise over the plane of its triangle. The loops along a row
// have a fixed length, so that compilers give them vectors.
static float rise_round(const rs_heightfield *field, const spot *at, uint32_t cells) {
    const uint32_t left = at->i < cells ? 0 : at->i - cells, top = at->j < cells ? 0 : at->j - cells;
    const uint32_t right = at->i + cells + 2 < field->columns ? at->i + cells + 2 : field->columns;
    const uint32_t bottom = at->j + cells + 2 < field->rows ? at->j + cells + 2 : field->rows;
    const float base = (float)at->plane.base;
    float highest[BOUND_SAMPLES], rise = 0;
    for (uint32_t k = 0; k < BOUND_SAMPLES; k++)
        highest[k] = -FLT_MAX;
    for (uint32_t j = top; j < bottom; j++) {
        const float *row = field->heights + (size_t)j * field->columns + left;
        const float level = base + at->plane.along_z * ((float)j - (float)at->j);
        for (uint32_t k = 0; k < BOUND_SAMPLES; k++)
            highest[k] = rs_max(row[k] - level, highest[k]);
    }
    for (uint32_t i = left; i < right; i++)
        rise = rs_max(rise, highest[i - left] - at->plane.along_x * ((float)i - (float)at->i));
    return rise + FLT_EPSILON * (fabsf(base) + 32 * (fabsf(at->plane.along_x) + fabsf(at->plane.along_z)));
}

// The face's own plane for a node that is near it, and else one that is raised over the ground round it.
static void bound(const rs_heightfield *field, const spot *at, const rs_face *face, rs_probe *probe) {
    const double spacing = field->spacing[0] < field->spacing[1] ? field->spacing[0] : field->spacing[1];
    const uint32_t cells = (uint32_t)rs_clamp((float)(BOUND_REACH / spacing), 1, MOST_BOUND_CELLS);
    const float room = -face->depth - RS_BEARING_GAP,
                rise = room > 0 ? rise_round(field, at, cells) * face->normal.y : 0;
    probe->bound = *face;
    probe->is_exact = !(rise < room);
    probe->reach = probe->is_exact ? distance_within(field, at) : (float)(spacing * cells);
    probe->bound.level += probe->is_exact ? 0 : rise;
}

void rs_probe_heightfield(const rigsim_geometry *geometry, rs_probe *probe) {
    const rs_heightfield *field = &geometry->field;
    double x = probe->point.x * field->per_spacing[0], z = probe->point.z * field->per_spacing[1];
    if (!(x >= 0 && x < field->columns - 1 && z >= 0 && z < field->rows - 1 &&
          probe->point.y > geometry->extent.min.y)) {
        rs_vec point = rs_vec_of_point(probe->point);
        rs_vec before = rs_sub(geometry->extent.min, point), after = rs_sub(point, geometry->extent.max);
        float outside = rs_max(rs_max(rs_max(before.x, after.x), rs_max(before.z, after.z)), before.y);
        probe->clearance = rs_min(probe->clearance, outside - 1e-6f * rs_length(point));
        return;
    }
    const uint32_t i = (uint32_t)x, j = (uint32_t)z;
    const spot at = {i, j, (float)(x - i), (float)(z - j),
                     slope_of(field, i, j, is_far(field, j, x - i, z - j))};
    rs_face face = {
        .normal = normal_of(field, at.plane), .skin = RS_ENDLESS_ROOM, .surface = surface_of(field, i, j)};
    face.level =
        rs_level_of(face.normal, (rs_point){i * field->spacing[0], at.plane.base, j * field->spacing[1]});
    face.depth = (float)(face.level - rs_level_of(face.normal, probe->point));
    float flatness =
        field->flatness[(j >> field->tile_shift) * field->tile_columns + (i >> field->tile_shift)];
    probe->clearance =
        rs_min(probe->clearance, rs_clamp(-face.depth / face.normal.y * flatness, 0, field->tile_size));
    if (face.depth > -probe->tolerance)
        probe->faces[probe->face_count++] = face;
    if (probe->tolerance > 0)
        bound(field, &at, &face, probe);
}

// ---- rays

// A ray in cells along x and z, and in metres along y.
typedef struct grid_ray {
    double origin[3], direction[3];
} grid_ray;

static bool cast_cell(const rs_heightfield *field, const grid_ray *ray, uint32_t i, uint32_t j,
                      rs_cast *cast) {
    const double overlap = 1e-6, x = ray->origin[0] - i, z = ray->origin[2] - j, *direction = ray->direction;
    bool found = false;
    for (int far = 0; far < 2; far++) {
        slope plane = slope_of(field, i, j, far);
        double gap = ray->origin[1] - (plane.base + plane.along_x * x + plane.along_z * z);
        double fall = plane.along_x * direction[0] + plane.along_z * direction[2] - direction[1];
        if (gap < 0 || fall <= 0 || gap > fall * cast->distance)
            continue;
        double time = gap / fall, hit_x = x + time * direction[0], hit_z = z + time * direction[2];
        if (fabs(hit_x - 0.5) > 0.5 + overlap || fabs(hit_z - 0.5) > 0.5 + overlap ||
            is_far(field, j, hit_x, hit_z + (far ? overlap : -overlap)) != far)
            continue;
        *cast = (rs_cast){cast->origin,
                          cast->direction,
                          (float)time,
                          normal_of(field, plane),
                          surface_of(field, i, j),
                          cell_number(field, i, j)};
        found = true;
    }
    return found;
}

// Narrows a span of time to that for which a coordinate is from 0 to `size`.
static void clip(double origin, double direction, double size, double *entry, double *exit) {
    if (direction == 0) {
        *exit = origin >= 0 && origin <= size ? *exit : -1;
        return;
    }
    double first = ((direction > 0 ? 0 : size) - origin) / direction, last = first + size / fabs(direction);
    *entry = first > *entry ? first : *entry;
    *exit = last < *exit ? last : *exit;
}

static uint32_t cell_at(double coordinate, uint32_t samples) {
    return coordinate >= samples - 2 ? samples - 2 : coordinate > 0 ? (uint32_t)coordinate : 0;
}

static double time_to_leave(double origin, double direction, uint32_t cell) {
    return direction == 0 ? DBL_MAX : (cell + (direction > 0) - origin) / direction;
}

// Most of the cells that a level ray crosses are wholly below it, and this is far cheaper than trying them.
static bool passes_over(const rs_heightfield *field, uint32_t i, uint32_t j, double lowest) {
    const double margin = 0.01; // m, for rounding
    const float *row = field->heights + (size_t)j * field->columns + i, *next = row + field->columns;
    return lowest > rs_max(rs_max(row[0], row[1]), rs_max(next[0], next[1])) + margin;
}

bool rs_cast_heightfield(const rigsim_geometry *geometry, rs_cast *cast) {
    const rs_heightfield *field = &geometry->field;
    const double *scale = field->per_spacing;
    grid_ray ray = {{cast->origin.x * scale[0], cast->origin.y, cast->origin.z * scale[1]},
                    {cast->direction.x * scale[0], cast->direction.y, cast->direction.z * scale[1]}};
    double time = 0, exit = cast->distance;
    clip(ray.origin[0], ray.direction[0], field->columns - 1, &time, &exit);
    clip(ray.origin[2], ray.direction[2], field->rows - 1, &time, &exit);
    if (!(time <= exit))
        return false;
    uint32_t i = cell_at(ray.origin[0] + time * ray.direction[0], field->columns);
    uint32_t j = cell_at(ray.origin[2] + time * ray.direction[2], field->rows);
    double by_x = time_to_leave(ray.origin[0], ray.direction[0], i);
    double by_z = time_to_leave(ray.origin[2], ray.direction[2], j);
    // Stepping back from cell 0 wraps round, which also ends the walk.
    while (time <= exit && i < field->columns - 1 && j < field->rows - 1) {
        double leave = by_x < by_z ? by_x : by_z;
        double lowest = ray.origin[1] + ray.direction[1] * (ray.direction[1] < 0 ? leave : time);
        if (!passes_over(field, i, j, lowest) && cast_cell(field, &ray, i, j, cast))
            return true;
        time = leave;
        if (by_x < by_z) {
            i = ray.direction[0] > 0 ? i + 1 : i - 1;
            by_x = time_to_leave(ray.origin[0], ray.direction[0], i);
        } else {
            j = ray.direction[2] > 0 ? j + 1 : j - 1;
            by_z = time_to_leave(ray.origin[2], ray.direction[2], j);
        }
    }
    return false;
}

// ---- making one

static void lower_flatness_round(rs_heightfield *field, uint32_t tile_rows, uint32_t i, uint32_t j,
                                 float flatness) {
    for (uint32_t row = j ? j - 1 : 0; row <= j + 1 && row < tile_rows; row++)
        for (uint32_t column = i ? i - 1 : 0; column <= i + 1 && column < field->tile_columns; column++) {
            float *tile = &field->flatness[row * field->tile_columns + column];
            *tile = rs_min(*tile, flatness);
        }
}

static float flatness_of_tile(const rs_heightfield *field, uint32_t column, uint32_t row) {
    uint32_t shift = field->tile_shift;
    float steepest = 0;
    for (uint32_t j = row << shift; j >> shift == row && j < field->rows - 1; j++)
        for (uint32_t i = column << shift; i >> shift == column && i < field->columns - 1; i++)
            for (int far = 0; far < 2; far++) {
                slope plane = slope_of(field, i, j, far);
                float x = plane.along_x * (float)field->per_spacing[0],
                      z = plane.along_z * (float)field->per_spacing[1];
                steepest = rs_max(steepest, x * x + z * z);
            }
    return 1 / sqrtf(1 + steepest);
}

static void make_tiles(rs_heightfield *field, rs_pool *pool) {
    double spacing = field->spacing[0] < field->spacing[1] ? field->spacing[0] : field->spacing[1];
    for (field->tile_shift = 1; spacing * (1u << field->tile_shift) < LEAST_TILE;)
        field->tile_shift++;
    field->tile_size = (float)(spacing * (1u << field->tile_shift));
    field->tile_columns = ((field->columns - 2) >> field->tile_shift) + 1;
    uint32_t tile_rows = ((field->rows - 2) >> field->tile_shift) + 1;
    field->flatness = RS_TAKE(pool, float, field->tile_columns *tile_rows);
    if (!field->flatness)
        return;
    for (uint32_t tile = 0; tile < field->tile_columns * tile_rows; tile++)
        field->flatness[tile] = 1;
    for (uint32_t row = 0; row < tile_rows; row++)
        for (uint32_t column = 0; column < field->tile_columns; column++)
            lower_flatness_round(field, tile_rows, column, row, flatness_of_tile(field, column, row));
}

static rigsim_status check(const rigsim_heightfield_data *data, rs_box *extent) {
    if (!data->heights || data->columns < 2 || data->rows < 2 ||
        !rs_flags_known(data->flags, RIGSIM_HEIGHTFIELD_ALTERNATE) ||
        !rs_all_within(data->spacing, 2, RS_LARGEST_EXTENT) || data->spacing[0] < LEAST_SPACING ||
        data->spacing[1] < LEAST_SPACING)
        return RIGSIM_ERROR_ARGUMENT;
    if (data->columns > RIGSIM_MAX_HEIGHTFIELD_SIDE || data->rows > RIGSIM_MAX_HEIGHTFIELD_SIDE)
        return RIGSIM_ERROR_LIMIT;
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t i = 0; i < data->columns * data->rows; i++) {
        if (!(fabsf(data->heights[i]) <= RS_LARGEST_EXTENT))
            return RIGSIM_ERROR_ARGUMENT;
        low = rs_min(low, data->heights[i]), high = rs_max(high, data->heights[i]);
    }
    *extent = (rs_box){{0, low - THICKNESS, 0},
                       {(float)(data->spacing[0] * (data->columns - 1)), high,
                        (float)(data->spacing[1] * (data->rows - 1))}};
    return RIGSIM_OK;
}

static void fill(rigsim_geometry *geometry, const rigsim_heightfield_data *data) {
    uint32_t samples = data->columns * data->rows, cells = (data->columns - 1) * (data->rows - 1);
    rs_heightfield *field = &geometry->field;
    *field = (rs_heightfield){
        .columns = data->columns,
        .rows = data->rows,
        .alternates = data->flags & RIGSIM_HEIGHTFIELD_ALTERNATE,
        .spacing = {data->spacing[0], data->spacing[1]},
        .per_spacing = {1 / data->spacing[0], 1 / data->spacing[1]},
    };
    field->heights = RS_TAKE(&geometry->pool, float, samples + BOUND_SAMPLES); // a bound reads past its row
    field->surfaces = data->surfaces ? RS_TAKE(&geometry->pool, uint8_t, cells) : NULL;
    if (!field->heights)
        return;
    memcpy(field->heights, data->heights, samples * sizeof(float));
    if (field->surfaces)
        memcpy(field->surfaces, data->surfaces, cells);
    make_tiles(field, &geometry->pool);
}

void rigsim_heightfield_data_init(rigsim_heightfield_data *data, uint32_t size) {
    rs_options_init(data, size, &DEFAULTS, sizeof DEFAULTS);
}

rigsim_status rigsim_geometry_create_heightfield(const rigsim_heightfield_data *data,
                                                 const rigsim_allocator *allocator,
                                                 rigsim_geometry **geometry) {
    rigsim_heightfield_data given = DEFAULTS;
    if (!geometry || !rs_options_read(&given, sizeof given, data))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rs_box extent;
    rigsim_status status = check(&given, &extent);
    if (status == RIGSIM_OK) {
        rigsim_geometry *made = rs_geometry_create(allocator);
        if (made) {
            made->extent = extent;
            fill(made, &given);
        }
        status = rs_geometry_finish(made, geometry);
    }
    rs_float_mode_leave(host);
    return status;
}
