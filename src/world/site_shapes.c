// The triangles of an object: paving draped on the ground, decks, and the host's meshes.
#include "world/site.h"

#include <string.h>

#define SKY 2e4             // m: above any ground
#define PAVING_LIFT 0.03    // m, so that wheels meet the paving and not the ground under it
#define DECK_THICKNESS 0.5f // m
#define CELL 4.0            // m between samples of the ground
#define CELL_TURN 0.05      // rad of a bend in one cell
#define LARGEST_STRIP 1e5   // m
#define MOST_ALONG 1024     // cells of one strip
#define MOST_ACROSS 32
#define DECK_SIDES 4
#define MOST_TRIANGLES (1u << 23) // in one site

double rs_ground_level(const rigsim_world *world, double x, double z) {
    rigsim_ray ray = {.size = sizeof ray,
                      .flags = RIGSIM_RAY_NO_ACTORS,
                      .origin = {x, SKY, z},
                      .direction = {0, -1, 0},
                      .length = 2 * SKY};
    rigsim_ray_hit hit;
    if (rigsim_world_cast_ray(world, &ray, &hit, sizeof hit) != RIGSIM_OK)
        return 0;
    // Distances are floats, so a second, short ray gives the millimetres.
    double rough = hit.position[1];
    ray.origin[1] = rough + 1;
    return rigsim_world_cast_ray(world, &ray, &hit, sizeof hit) == RIGSIM_OK ? hit.position[1] : rough;
}

static bool is_runway(uint32_t type) {
    return type == RIGSIM_OBJECT_RUNWAY || type == RIGSIM_OBJECT_DARK_RUNWAY;
}

bool rs_object_is_paved(uint32_t type) {
    return is_runway(type) || type == RIGSIM_OBJECT_ROAD || type == RIGSIM_OBJECT_DARK_ROAD ||
           type == RIGSIM_OBJECT_TRACK || type == RIGSIM_OBJECT_SURFACE;
}

static bool is_solid_mesh(uint32_t type) {
    return rs_object_floats(type) || (type >= RIGSIM_OBJECT_SURFACE && type <= RIGSIM_OBJECT_ANIMATION);
}

// The ground's height, in the object's own axes, under one of its points.
static double ground_under(const rs_site_builder *builder, const rs_placed *placed, rs_vec point) {
    rs_point place = rs_point_add(placed->position, rs_turn(point, (rs_vec){0, 1, 0}, placed->angle));
    return rs_ground_level(builder->world, place.x, place.z) - placed->position.y;
}

// A point of a strip that bends to the left: `along` is 0 to 1, and `across` -0.5 (left) to 0.5.
static rs_vec strip_point(const rigsim_scenery_object *object, double along, double across) {
    double heading = object->turn * along, side = fabs(object->width) * across, half = heading / 2;
    double arc = object->length * (is_runway(object->type) ? along - 0.5 : along);
    double chord = half != 0 ? arc * (rs_sin(half) / half) : arc;
    side = object->length < 0 ? -side : side;
    return (rs_vec){(float)(chord * rs_cos(half) + side * rs_sin(heading)), 0,
                    (float)(side * rs_cos(heading) - chord * rs_sin(half))};
}

static uint32_t cells_for(double wanted, uint32_t most) {
    return wanted < most ? (uint32_t)wanted + 1 : most;
}

static rigsim_status make_room(rs_site_builder *builder, uint32_t vertices, uint32_t triangles) {
    if (triangles > MOST_TRIANGLES - builder->triangles || vertices > 3 * MOST_TRIANGLES)
        return RIGSIM_ERROR_LIMIT;
    builder->triangles += triangles;
    builder->vertices.count = builder->indices.count = 0;
    bool room = rs_array_push(&builder->vertices, &builder->allocator, sizeof(rs_vec), vertices) &&
                rs_array_push(&builder->indices, &builder->allocator, sizeof(uint32_t), 3 * triangles);
    return room ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
}

static rigsim_status finish(rs_site_builder *builder, const uint8_t *surfaces, rs_placed *placed) {
    rigsim_mesh_data mesh = {.size = sizeof mesh,
                             .vertex_count = builder->vertices.count,
                             .triangle_count = builder->indices.count / 3,
                             .vertices = builder->vertices.items,
                             .indices = builder->indices.items,
                             .surfaces = surfaces};
    return rigsim_geometry_create_mesh(&mesh, &builder->allocator, &placed->geometry);
}

// Joins rows of points that run from left to right.
static void stitch(uint32_t *indices, uint32_t rows, uint32_t points) {
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t at = row * points; at + 1 < (row + 1) * points; at++, indices += 6) {
            const uint32_t corners[6] = {at, at + 1, at + points + 1, at, at + points + 1, at + points};
            memcpy(indices, corners, sizeof corners);
        }
    }
}

// A deck's cross-section runs over its top, down its right side, back under it and up again. The ground
// counts only at its two ends, so that pieces meet and hollows are bridged.
static rs_vec deck_point(const rigsim_scenery_object *object, double along, uint32_t corner, double rise) {
    rs_vec point = strip_point(object, along, corner == 1 || corner == 2 ? 0.5 : -0.5);
    point.y = (float)(rise * along) - (corner == 2 || corner == 3 ? DECK_THICKNESS : 0);
    return point;
}

static rigsim_status shape_strip(rs_site_builder *builder, const rigsim_scenery_object *object,
                                 rs_placed *placed) {
    const double sizes[] = {object->length, object->width, object->turn, object->angle};
    if (object->length == 0 || object->width == 0 || !rs_all_within(sizes, RS_COUNT_OF(sizes), LARGEST_STRIP))
        return RIGSIM_OK;
    bool is_deck = object->type == RIGSIM_OBJECT_TRACK;
    uint32_t rows = cells_for(fabs(object->length) / CELL + fabs(object->turn) / CELL_TURN, MOST_ALONG);
    uint32_t columns = is_deck ? DECK_SIDES : cells_for(fabs(object->width) / CELL, MOST_ACROSS);
    rigsim_status status = make_room(builder, (rows + 1) * (columns + 1), 2 * rows * columns);
    if (status)
        return status;
    double rise = ground_under(builder, placed, strip_point(object, 1, 0)) + placed->height;
    rs_vec *point = builder->vertices.items;
    for (uint32_t row = 0; row <= rows; row++) {
        for (uint32_t column = 0; column <= columns; column++, point++) {
            double along = (double)row / rows;
            *point = is_deck ? deck_point(object, along, column, rise)
                             : strip_point(object, along, (double)column / columns - 0.5);
            if (!is_deck)
                point->y = (float)(ground_under(builder, placed, *point) + PAVING_LIFT);
        }
    }
    stitch(builder->indices.items, rows, columns + 1);
    return finish(builder, NULL, placed);
}

static rigsim_status shape_mesh(rs_site_builder *builder, const rigsim_scenery_object *object,
                                rs_placed *placed) {
    rigsim_mesh_data mesh = {.size = sizeof mesh};
    if (!builder->options->meshes || !builder->options->meshes(builder->options->mesh_user, object, &mesh) ||
        !mesh.triangle_count)
        return RIGSIM_OK;
    if (!mesh.vertices || !mesh.indices || !mesh.vertex_count)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status status = make_room(builder, mesh.vertex_count, mesh.triangle_count);
    if (status)
        return status;
    rs_vec *points = builder->vertices.items, scale = rs_vec_of_doubles(object->scale);
    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        rs_vec given;
        memcpy(&given, (const char *)mesh.vertices + i * (mesh.stride ? mesh.stride : sizeof given),
               sizeof given);
        points[i] = (rs_vec){given.x * scale.x, given.y * scale.y, given.z * scale.z};
        if (object->type == RIGSIM_OBJECT_SURFACE)
            points[i].y = (float)(ground_under(builder, placed, points[i]) + PAVING_LIFT);
    }
    // A mirror image has its corners the other way round.
    bool mirrored = scale.x * scale.y * scale.z < 0;
    uint32_t *indices = builder->indices.items, count = builder->indices.count;
    for (uint32_t i = 0; i < count; i++)
        indices[i] = mesh.indices[mirrored ? i - i % 3 + (2 - i % 3) : i];
    return finish(builder, mesh.surfaces, placed);
}

rigsim_status rs_shape_object(rs_site_builder *builder, const rigsim_scenery_object *object,
                              rs_placed *placed) {
    if (is_solid_mesh(object->type))
        return shape_mesh(builder, object, placed);
    return rs_object_is_paved(object->type) ? shape_strip(builder, object, placed) : RIGSIM_OK;
}
