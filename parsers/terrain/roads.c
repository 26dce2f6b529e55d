#include "terrain/roads.h"

#include "terrain/objects.h"
#include "text/number.h"

#include <string.h>

// All in m.
#define FOOT_DEPTH 0.01 // of a road's side wall in the ground
#define BRIDGE_DEPTH 0.4
#define MONORAIL_DEPTH 1.4
#define MONORAIL_RISE 2
#define AUTOMATIC_WIDTH 10
#define AUTOMATIC_REACH 6.4   // to each side, where its height above the ground is taken
#define LEAST_KERB_HEIGHT 0.3 // above the ground
#define LEAST_BRIDGE_HEIGHT 4
#define LOW_BRIDGE_HEIGHT 10 // below it, a pillar stands on the uphill side
#define PILLAR_DEPTH 5       // in the ground
#define THINNEST_PILLAR 0.2  // this and the next are half its width
#define THICKEST_PILLAR 5
#define LONGEST_MONORAIL_PILLAR 20

#define PILLAR_SLENDERNESS 30 // its length over half its width
#define SPANS_PER_MONORAIL_PILLAR 5

enum {
    POINTS = 8, // round a section, from its foot at +z to that at -z
    DECK = 3,   // the quad between this point and the next
    ASPHALT = RS_STOCK_SURFACE(RIGSIM_SURFACE_ASPHALT),
    CONCRETE = RS_STOCK_SURFACE(RIGSIM_SURFACE_CONCRETE),
};

typedef struct outline {
    rs_road_section section;
    rs_point points[POINTS];
    uint32_t first_vertex;
} outline;

// The same walk runs twice: without a mesh to count, and then to fill it.
typedef struct builder {
    const rigsim_terrain_info *ground;
    const rs_road *road;
    rs_point origin;
    rs_new_mesh mesh;
    rigsim_map_road_point *centre_line;
    uint32_t vertex_count, triangle_count, pillar_count, pillar_spans;
} builder;

// ---- sections

static double ground_under(const builder *b, rs_point point) {
    return rs_terrain_height(b->ground, point.x, point.z);
}

static rs_point beside(const rs_road_section *section, double y, double z) {
    return rs_map_pose_apply(&section->pose, (rs_point){0, y, z});
}

static double hermite(double before, double from, double to, double after, double t) {
    double start_slope = (to - before) / 2, end_slope = (after - from) / 2, rise = to - from;
    return from + t * (start_slope + t * (3 * rise - 2 * start_slope - end_slope +
                                          t * (start_slope + end_slope - 2 * rise)));
}

// Section `index` of the road once it is smoothed.
static rs_road_section smoothed(const rs_road *road, uint32_t index) {
    uint32_t given = index / (road->splits + 1);
    const rs_road_section *from = (const rs_road_section *)road->sections.items + given;
    double t = (double)(index % (road->splits + 1)) / (road->splits + 1);
    if (t == 0)
        return *from;
    rs_road_section blend = from[1];
    rs_point a = from[given ? -1 : 0].pose.position, b = from->pose.position, c = blend.pose.position;
    rs_point d = from[given + 2 < road->sections.count ? 2 : 1].pose.position;
    blend.pose.position = (rs_point){hermite(a.x, b.x, c.x, d.x, t), hermite(a.y, b.y, c.y, d.y, t),
                                     hermite(a.z, b.z, c.z, d.z, t)};
    blend.pose.rotation = rs_quaternion_blend(from->pose.rotation, blend.pose.rotation, t);
    blend.width = (1 - t) * from->width + t * blend.width;
    blend.border_width = (1 - t) * from->border_width + t * blend.border_width;
    blend.border_height = (1 - t) * from->border_height + t * blend.border_height;
    return blend;
}

static void choose_kind(const builder *b, rs_road_section *section) {
    rs_point right = beside(section, 0, AUTOMATIC_REACH), left = beside(section, 0, -AUTOMATIC_REACH);
    double right_height = right.y - ground_under(b, right), left_height = left.y - ground_under(b, left);
    if (right_height >= LEAST_BRIDGE_HEIGHT || left_height >= LEAST_BRIDGE_HEIGHT)
        section->kind = RS_ROAD_BRIDGE;
    else if (right_height >= LEAST_KERB_HEIGHT)
        section->kind = left_height >= LEAST_KERB_HEIGHT ? RS_ROAD_BOTH : RS_ROAD_RIGHT;
    else
        section->kind = left_height >= LEAST_KERB_HEIGHT ? RS_ROAD_LEFT : RS_ROAD_FLAT;
    section->width = AUTOMATIC_WIDTH;
    section->border_width = section->kind == RS_ROAD_FLAT ? 1.4 : 0.4;
    section->border_height = section->kind == RS_ROAD_FLAT ? 0.2 : 0.5;
}

static bool is_aloft(const rs_road_section *section) {
    return section->kind == RS_ROAD_BRIDGE || section->kind == RS_ROAD_MONORAIL;
}

// One side's four points, from the foot inwards. `side` is 1 for the right and -1 for the left.
static void outline_side(const builder *b, const rs_road_section *section, int side, rs_point *points) {
    bool has_kerb =
        section->kind != RS_ROAD_FLAT && section->kind != (side > 0 ? RS_ROAD_LEFT : RS_ROAD_RIGHT);
    double edge = side * section->width / 2, border = side * section->border_width,
           height = section->border_height;
    rs_point outer = beside(section, has_kerb ? height : -height, edge + border), foot = outer;
    double ground = ground_under(b, outer);
    foot.y = (ground < outer.y ? ground : outer.y) - FOOT_DEPTH;
    if (is_aloft(section))
        foot =
            beside(section, section->kind == RS_ROAD_BRIDGE ? -BRIDGE_DEPTH : -MONORAIL_DEPTH, edge + border);
    const rs_point inwards[] = {foot, outer,
                                has_kerb ? beside(section, height, edge)
                                         : beside(section, -height / 4, edge + border / 3),
                                beside(section, 0, edge)};
    for (int i = 0; i < POINTS / 2; i++)
        points[side > 0 ? i : POINTS - 1 - i] = inwards[i];
}

// ---- triangles

static void add_vertex(builder *b, rs_point point) {
    const double xyz[] = {point.x - b->origin.x, point.y - b->origin.y, point.z - b->origin.z};
    for (size_t axis = 0; b->mesh.vertices && axis < 3; axis++)
        b->mesh.vertices[(size_t)3 * b->vertex_count + axis] =
            (float)rs_clamp_double(xyz[axis], -RS_TERRAIN_REACH, RS_TERRAIN_REACH);
    b->vertex_count++;
}

static void add_quad(builder *b, uint32_t p, uint32_t q, uint32_t r, uint32_t s, uint8_t surface) {
    const uint32_t corners[] = {p, q, r, p, r, s};
    for (size_t i = 0; b->mesh.indices && i < RS_COUNT_OF(corners); i++) {
        b->mesh.indices[(size_t)3 * b->triangle_count + i] = corners[i];
        b->mesh.surfaces[b->triangle_count + i / 3] = surface;
    }
    b->triangle_count += 2;
}

static outline add_section(builder *b, uint32_t index) {
    outline added = {smoothed(b->road, index), .first_vertex = b->vertex_count};
    rs_road_section *section = &added.section;
    if (section->kind == RS_ROAD_AUTOMATIC)
        choose_kind(b, section);
    if (section->kind == RS_ROAD_MONORAIL && index > 0)
        section->pose.position.y += MONORAIL_RISE;
    outline_side(b, section, 1, added.points);
    outline_side(b, section, -1, added.points);
    for (int i = 0; i < POINTS; i++)
        add_vertex(b, added.points[i]);
    if (b->centre_line) {
        rigsim_map_road_point *point = &b->centre_line[index];
        // A section runs along +x and a vehicle faces -x, which is half a turn about its own y.
        double q[4];
        rs_map_pose_store(&section->pose, point->position, q);
        memcpy(point->rotation, (const double[4]){-q[2], q[3], q[0], -q[1]}, sizeof point->rotation);
        point->width = section->width;
        point->flags = section->kind == RS_ROAD_MONORAIL ? RIGSIM_MAP_RAIL
                       : is_aloft(section)               ? RIGSIM_MAP_BRIDGE
                                                         : 0;
    }
    return added;
}

static void add_cap(builder *b, const outline *end, bool is_last) {
    static const uint8_t QUADS[3][4] = {{0, 1, 2, 3}, {0, 3, 4, 7}, {4, 5, 6, 7}};
    for (int i = 0; i < 3; i++) {
        uint32_t v[4];
        for (int k = 0; k < 4; k++)
            v[k] = end->first_vertex + QUADS[i][is_last ? 3 - k : k];
        add_quad(b, v[0], v[1], v[2], v[3], CONCRETE);
    }
}

static void add_span(builder *b, const outline *from, const outline *to) {
    uint32_t last = from->first_vertex, next = to->first_vertex;
    bool is_flat = from->section.kind == RS_ROAD_FLAT && to->section.kind == RS_ROAD_FLAT;
    for (uint32_t i = 0; i + 1 < POINTS; i++) {
        bool is_paved = i == DECK ? to->section.kind != RS_ROAD_MONORAIL : is_flat && i > 0 && i + 2 < POINTS;
        add_quad(b, next + i + 1, last + i + 1, last + i, next + i, is_paved ? ASPHALT : CONCRETE);
    }
    if (is_aloft(&from->section) || is_aloft(&to->section))
        add_quad(b, next, last, last + POINTS - 1, next + POINTS - 1, CONCRETE);
}

// `share` is of the way across the underside, from its right edge.
static rs_point pillar_top(const outline *from, const outline *to, double share) {
    rs_point l0 = from->points[0], l7 = from->points[7], p1 = to->points[1], p6 = to->points[6];
    return (rs_point){l0.x + share * (l7.x + p6.x - l0.x - p1.x) / 2,
                      l0.y + share * (l7.y + p6.y - l0.y - p1.y) / 2,
                      l0.z + share * (l7.z + p6.z - l0.z - p1.z) / 2};
}

static void add_column(builder *b, rs_point top, double length, double half_width) {
    static const int8_t CORNERS[4][2] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    uint32_t first = b->vertex_count;
    for (uint32_t i = 0; i < 4; i++) {
        rs_point corner = {top.x + CORNERS[i][0] * half_width, top.y, top.z + CORNERS[i][1] * half_width};
        add_vertex(b, corner);
        add_vertex(b, (rs_point){corner.x, top.y - length, corner.z});
        uint32_t own = first + 2 * i, next = first + 2 * ((i + 1) % 4);
        add_quad(b, own, own + 1, next + 1, next, CONCRETE);
    }
    b->pillar_count++;
}

static void add_pillar(builder *b, const outline *from, const outline *to) {
    const rs_road_section *section = &to->section;
    rs_point top = pillar_top(from, to, 0.5);
    b->pillar_spans++;
    if (section->kind == RS_ROAD_BRIDGE &&
        section->pose.position.y - ground_under(b, top) < LOW_BRIDGE_HEIGHT) {
        bool rises_to_right = ground_under(b, beside(section, 0, section->width / 2)) >=
                              ground_under(b, beside(section, 0, -section->width / 2));
        top = pillar_top(from, to, rises_to_right ? 0.8 : 0.2);
    }
    double length = top.y - ground_under(b, top) + PILLAR_DEPTH;
    double half_width = rs_clamp_double(length / PILLAR_SLENDERNESS, 0, THICKEST_PILLAR);
    if (section->kind == RS_ROAD_BRIDGE && half_width >= THINNEST_PILLAR)
        add_column(b, top, length, half_width);
    if (section->kind == RS_ROAD_MONORAIL && length <= LONGEST_MONORAIL_PILLAR &&
        b->pillar_spans % SPANS_PER_MONORAIL_PILLAR == 0)
        add_column(b, top, length, THINNEST_PILLAR);
}

static builder walk(builder b, uint32_t section_count) {
    outline last = add_section(&b, 0);
    add_cap(&b, &last, false);
    for (uint32_t i = 1; i < section_count; i++) {
        outline next = add_section(&b, i);
        add_span(&b, &last, &next);
        if (is_aloft(&next.section) && !next.section.has_no_pillar)
            add_pillar(&b, &last, &next);
        last = next;
    }
    add_cap(&b, &last, true);
    return b;
}

static void build_road(rs_map_reader *reader, const rs_road *road) {
    uint64_t section_count = (uint64_t)(road->sections.count - 1) * (road->splits + 1) + 1;
    if (!rs_map_has_room(reader, RIGSIM_MAP_ROAD_POINTS, section_count, road->place))
        return;
    rigsim_terrain *terrain = reader->terrain;
    // Vertices are floats, so they are kept about the road's middle.
    builder b = {&terrain->info, road, smoothed(road, (uint32_t)section_count / 2).pose.position,
                 .pillar_spans = reader->pillar_spans};
    const builder counted = walk(b, (uint32_t)section_count);
    rs_add_map_mesh(reader, road->place, counted.vertex_count, counted.triangle_count, true, &b.mesh);
    uint32_t first_point = terrain->lists[RIGSIM_MAP_ROAD_POINTS].count;
    for (uint32_t i = 0; i < section_count; i++)
        rs_map_add(reader, RIGSIM_MAP_ROAD_POINTS, road->place);
    rigsim_map_solid *solid = rs_map_add(reader, RIGSIM_MAP_SOLIDS, road->place);
    rigsim_map_road *listed = rs_map_add(reader, RIGSIM_MAP_ROADS, road->place);
    if (!solid || !listed)
        return;
    b.centre_line = RS_MAP_ITEMS(terrain, RIGSIM_MAP_ROAD_POINTS, rigsim_map_road_point) + first_point;
    reader->pillar_spans = walk(b, (uint32_t)section_count).pillar_spans;
    *solid = (rigsim_map_solid){.flags = RIGSIM_MAP_ROAD | (road->is_ghost ? RIGSIM_MAP_GHOST : 0),
                                .mesh = b.mesh.index,
                                .surface = CONCRETE,
                                .object = RIGSIM_NONE};
    rs_map_pose_store(&(rs_map_pose){b.origin, RS_UNTURNED}, solid->position, solid->rotation);
    *listed = (rigsim_map_road){first_point, (uint32_t)section_count, rs_map_last(reader, RIGSIM_MAP_SOLIDS),
                                counted.pillar_count};
}

void rs_finish_road(rs_map_reader *reader, rs_road *road) {
    if (road->sections.count)
        build_road(reader, road);
    road->sections.count = road->splits = 0;
    road->is_ghost = false;
}
