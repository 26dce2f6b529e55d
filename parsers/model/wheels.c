// Tyres and rims, from their meshes or generated. A generated tyre is an outline, swept round the wheel's
// nodes.
#include "model/vehicle.h"

#define USUAL_RIM 0.6f // of the tyre's radius, where the file gives none

enum {
    LEAST_RAYS = 3,
    ROUND_ENOUGH = 28, // a tyre with fewer rays than this has sections between them
    SPOKES = 5,
};

// A point of a tyre's outline.
typedef struct station {
    float across;        // from the nodes on axle_a's side, 0, to the others, 1
    float height;        // a share of those nodes' distance from the axle; negative for the rim's radius
    float axial, radial; // of the normal
    float v;             // of a tread's texture
} station;

static const station TYRE[] = {
    {0, -1, -1, 0, 0},         {0, 0.95f, -1, 0.4f, 0.23f}, {0.1f, 1, -0.2f, 1, 0.27f},
    {0.9f, 1, 0.2f, 1, 0.73f}, {1, 0.95f, 1, 0.4f, 0.77f},  {1, -1, 1, 0, 1},
};

// A wheel that is only a picture on each face has sharp edges.
static const station FACE_A[] = {{0, 0, -1, 0, 0}, {0, -1, -1, 0, 0}, {0, 1, -1, 0, 0}};
static const station BAND[] = {{0, 1, 0, 1, 0}, {1, 1, 0, 1, 1}};
static const station FACE_B[] = {{1, 1, 1, 0, 0}, {1, -1, 1, 0, 0}, {1, 0, 1, 0, 0}};

typedef enum mapping {
    ONCE_ROUND,
    EACH_RAY, // there and back
    FLAT,     // the wheel fills the texture's circle
} mapping;

typedef struct sweep {
    uint32_t wheel;
    rigsim_list ring;
    uint32_t rays, steps;                    // `steps` sections to a ray
    float radius, rim_radius, width, middle; // m; the last two along the axle, from its middle
    bool runs_forwards;                      // its ring, right-handedly about the axle
    const station *outline;
    uint32_t stations;
} sweep;

void rs_model_wheel_rings(const model_vehicle *v, uint32_t wheel, rigsim_list *tyre, rigsim_list *rim) {
    const rigsim_wheel *row = MODEL_ROWS(rigsim_wheel, v->desc, RIGSIM_TABLE_WHEELS) + wheel;
    const rigsim_node *nodes = rs_desc_rows(v->desc, RIGSIM_TABLE_NODES);
    bool is_rim_first = row->flags & RIGSIM_WHEEL_RIM_DRIVEN && row->other_ring.count;
    *tyre = is_rim_first ? row->other_ring : row->ring;
    *rim = is_rim_first ? row->ring : row->other_ring;
    if (tyre->count < 2 * LEAST_RAYS ||
        (row->flags & RIGSIM_WHEEL_RIM_DRIVEN &&
         !(nodes[rs_desc_indices(v->desc, *tyre)[0]].flags & RIGSIM_NODE_TYRE)))
        *tyre = *rim = (rigsim_list){0, 0};
}

// From the middle of the axle, which `axis` runs along.
static rs_vec from_hub(const model_vehicle *v, uint32_t wheel, uint32_t node, rs_vec *axis) {
    const rigsim_wheel *row = MODEL_ROWS(rigsim_wheel, v->desc, RIGSIM_TABLE_WHEELS) + wheel;
    rs_vec a = rs_model_rest_position(v, row->axle_a), b = rs_model_rest_position(v, row->axle_b);
    *axis = rs_unit(rs_sub(b, a));
    return rs_sub(rs_model_rest_position(v, node), rs_midpoint(a, b));
}

float rs_model_ring_radius(const model_vehicle *v, uint32_t wheel, rigsim_list ring) {
    float radius = 0;
    for (uint32_t i = 0; i < ring.count; i++) {
        rs_vec axis, arm = from_hub(v, wheel, rs_desc_indices(v->desc, ring)[i], &axis);
        radius += rs_length(rs_across(arm, axis)) / (float)ring.count;
    }
    return radius;
}

static sweep measure(const model_vehicle *v, uint32_t wheel, float rim_radius) {
    sweep s = {.wheel = wheel};
    rigsim_list rim;
    rs_model_wheel_rings(v, wheel, &s.ring, &rim);
    if (!s.ring.count)
        return s;
    const uint32_t *nodes = rs_desc_indices(v->desc, s.ring);
    rs_vec axis, first = from_hub(v, wheel, nodes[0], &axis), second = from_hub(v, wheel, nodes[1], &axis);
    s.runs_forwards = rs_dot(rs_cross(first, from_hub(v, wheel, nodes[2], &axis)), axis) > 0;
    s.width = rs_dot(rs_sub(second, first), axis);
    s.middle = rs_dot(rs_midpoint(first, second), axis);
    s.rays = s.ring.count / 2;
    s.steps = (ROUND_ENOUGH + s.rays - 1) / s.rays;
    s.radius = rs_model_ring_radius(v, wheel, s.ring);
    s.rim_radius = rim_radius > 0 ? rim_radius : rs_model_ring_radius(v, wheel, rim);
    s.rim_radius = s.rim_radius > 0 && s.rim_radius < s.radius ? s.rim_radius : USUAL_RIM * s.radius;
    return s;
}

// Between two points, at the distance from the x axis that is between theirs.
static rs_vec round_the_axle(rs_vec from, rs_vec to, float share) {
    static const rs_vec AXLE = {1, 0, 0};
    float radius = rs_mix(rs_length(rs_across(from, AXLE)), rs_length(rs_across(to, AXLE)), share);
    rs_vec between = rs_add_scaled(from, rs_sub(to, from), share);
    return rs_add_scaled((rs_vec){between.x, 0, 0}, rs_unit(rs_across(between, AXLE)), radius);
}

static void bend_sweep(const model_frame *frame, const model_bender *bender, rigsim_vertex *vertices) {
    const sweep *s = bender->plan;
    const uint32_t *ring = rs_desc_indices(frame->desc, s->ring);
    for (uint32_t section = 0; section <= s->rays * s->steps; section++) {
        uint32_t here = 2 * (section / s->steps % s->rays), next = (here + 2) % (2 * s->rays);
        rs_vec sides[2];
        for (uint32_t side = 0; side < 2; side++)
            sides[side] = round_the_axle(rs_model_node(frame, ring[here + side]),
                                         rs_model_node(frame, ring[next + side]),
                                         (float)(section % s->steps) / (float)s->steps);
        for (const station *at = s->outline; at < s->outline + s->stations; at++) {
            rs_vec on_nodes = round_the_axle(sides[0], sides[1], at->across);
            rs_vec arm = {0, on_nodes.y, on_nodes.z}, out = rs_unit(arm);
            rs_vec position = at->height < 0 ? rs_scale(out, s->rim_radius) : rs_scale(arm, at->height);
            position.x = on_nodes.x;
            rs_vec along = {s->width < 0 ? -at->axial : at->axial, 0, 0};
            rs_model_set_vertex(vertices++, position, rs_unit(rs_add_scaled(along, out, at->radial)));
        }
    }
}

static void map_station(const sweep *s, const station *at, mapping how, uint32_t section, float texture[2]) {
    float ray = (float)section / (float)s->steps;
    double angle = 2 * RS_PI * ray / s->rays;
    float radius = at->height < 0 ? s->rim_radius / s->radius : at->height;
    texture[0] = how == ONCE_ROUND ? ray / (float)s->rays : 1 - fabsf(fmodf(ray, 2) - 1);
    texture[1] = at->v;
    if (how == FLAT) {
        texture[0] = (1 + radius * (float)rs_sin(angle)) / 2;
        texture[1] = (1 + radius * (float)rs_cos(angle)) / 2;
    }
}

static void add_sweep(model_vehicle *v, sweep s, const station *outline, uint32_t stations, mapping how,
                      uint32_t material) {
    model_builder *b = v->b;
    sweep *plan = s.radius > 0 && material != RIGSIM_NONE ? RS_TAKE(&b->model->pool, sweep, 1) : NULL;
    if (!plan)
        return;
    *plan = s;
    plan->outline = outline, plan->stations = stations;
    uint32_t sections = s.rays * s.steps;
    rs_model_open_mesh(b, true);
    rigsim_vertex *vertices = rs_model_add_vertices(b, (sections + 1) * stations);
    for (uint32_t i = 0; vertices && i < (sections + 1) * stations; i++) {
        map_station(&s, &outline[i % stations], how, i / stations, vertices[i].texture);
        if (i / stations < sections && i % stations + 1 < stations)
            rs_model_add_quad(b, (const uint32_t[4]){i + 1, i + stations + 1, i + stations, i},
                              s.runs_forwards == (s.width >= 0));
    }
    rs_model_add_bender(
        b, (model_bender){.bend = bend_sweep, .carrier = b->model->runs[RUN_WHEELS] + s.wheel, .plan = plan});
    rs_model_show(v, how == FLAT ? "wheel" : "tyre", material, RUN_WHEELS, s.wheel);
}

// A barrel with a dark web, and spokes from a hub.
static void add_rim(model_vehicle *v, const sweep *s, uint32_t material) {
    model_builder *b = v->b;
    float half = fabsf(s->width) / 2, r = s->rim_radius, low = s->middle - half, high = s->middle + half;
    if (!(r > 0 && r < SHAPE_REACH && half < SHAPE_REACH) || material == RIGSIM_NONE)
        return;
    float dish = rs_min(half / 2, r / 4), lip = dish / 8;
    const model_outline barrel[] = {{low + dish, 0.8f * r},  {low - lip, 0.9f * r},  {low - lip, 1.03f * r},
                                    {high + lip, 1.03f * r}, {high + lip, 0.9f * r}, {high - dish, 0.8f * r}};
    const model_outline hub[] = {
        {low, 0},         {low, 0.2f * r}, {low + dish, 0.32f * r}, {high - dish, 0.32f * r},
        {high, 0.2f * r}, {high, 0}};
    const model_outline web[] = {
        {low + dish, 0}, {low + dish, 0.8f * r}, {high - dish, 0.8f * r}, {high - dish, 0}};
    rs_model_open_mesh(b, false);
    rs_model_add_turned(b, 0, barrel, RS_COUNT_OF(barrel));
    rs_model_add_turned(b, 0, hub, RS_COUNT_OF(hub));
    for (uint32_t i = 0; i < SPOKES; i++) {
        rs_vec out = rs_turn((rs_vec){0, r, 0}, (rs_vec){1, 0, 0}, 2 * RS_PI * i / SPOKES);
        rs_basis sides = {
            {half - dish / 3, 0, 0}, rs_scale(out, 0.36f), rs_cross((rs_vec){0.11f, 0, 0}, out)};
        rs_model_add_box(b, rs_add_scaled((rs_vec){s->middle, 0, 0}, out, 0.54f), &sides);
    }
    rs_model_show(v, "rim", material, RUN_WHEELS, s->wheel);
    rs_model_add_turned(b, 0, web, RS_COUNT_OF(web));
    rs_model_show(v, "rim", rs_model_stock(b, STOCK_BLACK), RUN_WHEELS, s->wheel);
}

static bool add_tyre_mesh(model_vehicle *v, const rigsim_wheel_look *look, const sweep *s) {
    rs_slice name = rs_model_text(v->b, look->tyre_mesh);
    const model_shape *shape = rs_model_shape(v->b, name);
    if (!shape)
        rs_model_miss_shape(v->b, name);
    const model_binding binding = {.kind = RIGSIM_SKIN_TYRE,
                                   .row = look->wheel,
                                   .followed_count = 2 * s->ring.count,
                                   .carrier = v->b->model->runs[RUN_WHEELS] + look->wheel,
                                   .view = RIGSIM_VIEW_ALWAYS,
                                   .linear = {{0, -1, 0}, {0, 0, -1}, {1, 0, 0}}};
    return shape && rs_model_add_skin(v, shape, name, &binding);
}

static void add_look(model_vehicle *v, uint32_t index) {
    model_builder *b = v->b;
    const rigsim_wheel_look *look = MODEL_ROWS(rigsim_wheel_look, v->desc, RIGSIM_TABLE_WHEEL_LOOKS) + index;
    rs_model_at(v, look->source);
    sweep s = measure(v, look->wheel, look->rim_radius);
    uint32_t face = rs_model_material(b, rs_model_text(b, look->face_material), false, STOCK_STEEL);
    uint32_t tread = rs_model_material(b, rs_model_text(b, look->tread_material), false, STOCK_RUBBER);
    v->wheels[look->wheel] = WHEEL_HAS_TYRE | WHEEL_HAS_RIM;
    if (face != RIGSIM_NONE && rs_model_material_at(b, face)->texture != RIGSIM_NONE) {
        add_sweep(v, s, FACE_A, RS_COUNT_OF(FACE_A), FLAT, face);
        add_sweep(v, s, FACE_B, RS_COUNT_OF(FACE_B), FLAT, face);
        add_sweep(v, s, BAND, RS_COUNT_OF(BAND), EACH_RAY, tread);
        return;
    }
    if (!add_tyre_mesh(v, look, &s))
        add_sweep(v, s, TYRE, RS_COUNT_OF(TYRE), ONCE_ROUND, tread);
    model_group rim;
    if (rs_model_rigid(b, rs_model_text(b, look->rim_mesh), &rim))
        rs_model_hang(v, rim, RUN_RIMS, index, RIGSIM_VIEW_ALWAYS);
    else
        add_rim(v, &s, face);
}

void rs_model_add_wheels(model_vehicle *v) {
    for (uint32_t i = 0; i < rs_desc_count(v->desc, RIGSIM_TABLE_WHEEL_LOOKS) && !rs_model_failed(v->b); i++)
        add_look(v, i);
    for (uint32_t wheel = 0; wheel < rs_desc_count(v->desc, RIGSIM_TABLE_WHEELS) && !rs_model_failed(v->b);
         wheel++) {
        uint8_t drawn = v->wheels[wheel];
        sweep s = measure(v, wheel, 0);
        if (!(drawn & WHEEL_HAS_TYRE) && s.rays)
            add_sweep(v, s, TYRE, RS_COUNT_OF(TYRE), ONCE_ROUND, rs_model_stock(v->b, STOCK_RUBBER));
        // A tyre's mesh may be the whole wheel.
        if (!(drawn & WHEEL_HAS_RIM) && s.rays && (!(drawn & WHEEL_HAS_TYRE) || drawn & WHEEL_LACKS_MESH))
            add_rim(v, &s, rs_model_stock(v->b, STOCK_STEEL));
        v->wheels[wheel] |= s.rays ? WHEEL_HAS_TYRE : 0;
    }
}
