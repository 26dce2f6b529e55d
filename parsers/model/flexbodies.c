// Meshes that bend with the nodes.
#include "model/vehicle.h"

#define NOTICEABLE 0.02f // m: a mesh nearer than this to its scene's origin is taken to be at it
#define NEARLY 0.85f     // of a ring's radius: a mesh that reaches so far is that ring's

enum {
    SAMPLES = 32,
    MAX_BINDING_MILLIONS = 1000, // of vertices times the nodes that they follow
};

static void bend_skin(const model_frame *frame, const model_bender *bender, rigsim_vertex *vertices) {
    rigsim_actor_read_skin(frame->world, frame->actor, bender->skin, frame->to_carrier, vertices->position,
                           vertices->normal, sizeof *vertices, bender->vertex_count);
}

// NULL if the vertices cannot be bound.
static rigsim_skin *bind(model_vehicle *v, const model_binding *binding, const rigsim_vertex *vertices,
                         uint32_t count) {
    v->binding_steps += (uint64_t)count * binding->followed_count;
    if (v->binding_steps / 1000000 > MAX_BINDING_MILLIONS)
        rs_model_pass_limit(v->b, "million pairs of a vertex and a node that it might follow",
                            MAX_BINDING_MILLIONS);
    rs_vec shift = binding->shift;
    rigsim_skin_options options;
    rigsim_skin_options_init(&options, sizeof options);
    options.kind = binding->kind, options.row = binding->row;
    options.vertex_count = count, options.stride = sizeof *vertices;
    options.positions = vertices->position, options.normals = vertices->normal;
    options.transform = (const double[12]){1, 0, 0, shift.x, 0, 1, 0, shift.y, 0, 0, 1, shift.z};
    options.allocator = v->b->pool->allocator;
    rigsim_skin *skin = NULL;
    if (!rs_model_failed(v->b) &&
        rigsim_skin_create(v->b->model->rig, &options, &skin) == RIGSIM_ERROR_MEMORY)
        v->b->status = RIGSIM_ERROR_MEMORY;
    return skin;
}

// A row may swap some of its mesh's materials: its list has their names in pairs, each on a line.
static uint32_t material_of(model_vehicle *v, const model_shape *shape, uint32_t part, rs_slice swaps) {
    while (swaps.length) {
        rs_slice old = rs_slice_left_of(swaps, '\n'), rest = rs_slice_right_of(swaps, '\n');
        if (rs_slice_equal(old, shape->parts[part].material_name))
            return rs_model_material(v->b, rs_slice_left_of(rest, '\n'), shape->is_in_scene, STOCK_PLAIN);
        swaps = rs_slice_right_of(rest, '\n');
    }
    return shape->parts[part].material;
}

bool rs_model_add_skin(model_vehicle *v, const model_shape *shape, rs_slice name,
                       const model_binding *binding) {
    model_builder *b = v->b;
    rs_model_open_mesh(b, true);
    rs_model_add_shape(b, shape, &binding->linear);
    if (!shape->vertex_count || rs_model_failed(b))
        return true;
    rigsim_skin *skin = bind(v, binding, MODEL_ITEMS(rigsim_vertex, b->model->vertices) + b->first_vertex,
                             shape->vertex_count);
    if (!skin) {
        b->model->vertices.count = b->first_vertex;
        if (!rs_model_failed(b))
            rs_log_warning(&b->loader->log, b->place, "bad-mesh",
                           "the mesh '%.*s' cannot follow these nodes, so a stand-in is drawn",
                           RS_QUOTE(name));
        return false;
    }
    rs_model_add_bender(b, (model_bender){.bend = bend_skin, .carrier = binding->carrier, .skin = skin});
    uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
    const char *kept = rs_model_name(b, name);
    for (uint32_t part = 0; part < shape->part_count && !rs_model_failed(b); part++) {
        rs_model_add_part(b, shape, part, rs_model_mirrors(&binding->linear) != binding->is_mirrored);
        rs_model_finish_mesh(b, kept, material_of(v, shape, part, binding->swaps));
    }
    rs_model_hang(v, rs_model_meshes_since(b, first), RUN_BODY, binding->carrier, binding->view);
    return true;
}

static float distance_to_followed(model_vehicle *v, const model_binding *binding,
                                  const rigsim_skin_binding *bound) {
    rs_vec corner = rs_model_rest_position(v, bound->nodes[0]);
    rs_vec x = rs_sub(rs_model_rest_position(v, bound->nodes[1]), corner);
    rs_vec y = rs_sub(rs_model_rest_position(v, bound->nodes[2]), corner);
    rs_vec place =
        rs_add(corner, rs_rotate(&(rs_basis){x, y, rs_unit(rs_cross(x, y))}, rs_vec_of(bound->position)));
    rigsim_list followed =
        MODEL_ROWS(rigsim_flexbody, v->desc, RIGSIM_TABLE_FLEXBODIES)[binding->row].followed;
    float least = rs_distance(place, corner);
    for (uint32_t i = 0; i < binding->followed_count; i++) {
        uint32_t node = followed.count == binding->followed_count ? rs_desc_indices(v->desc, followed)[i] : i;
        least = rs_min(least, rs_distance(place, rs_model_rest_position(v, node)));
    }
    return least;
}

// How far some of its vertices are from their nearest nodes, in all.
static float remoteness(model_vehicle *v, const model_shape *shape, const model_binding *binding) {
    rigsim_vertex samples[SAMPLES];
    rigsim_skin_binding bound[SAMPLES];
    for (uint32_t i = 0; i < SAMPLES; i++) {
        samples[i] = shape->vertices[(uint64_t)i * shape->vertex_count / SAMPLES];
        rs_vec_store(samples[i].position, rs_rotate(&shape->linear, rs_vec_of(samples[i].position)));
    }
    rigsim_skin *skin = bind(v, binding, samples, SAMPLES);
    rigsim_status status = rigsim_skin_read_bindings(skin, bound, sizeof *bound, SAMPLES);
    rigsim_skin_destroy(skin);
    float sum = 0;
    for (uint32_t i = 0; i < SAMPLES && !status; i++)
        sum += distance_to_followed(v, binding, &bound[i]);
    return sum;
}

// Mods differ on whether a mesh's place in its scene counts, so it does if that brings it nearer to its
// nodes.
static void choose_shift(model_vehicle *v, const model_shape *shape, model_binding *binding) {
    if (rs_length(shape->translation) < NOTICEABLE || !shape->vertex_count)
        return;
    model_binding shifted = *binding;
    shifted.shift = shape->translation;
    if (remoteness(v, shape, &shifted) < remoteness(v, shape, binding))
        *binding = shifted;
}

// The wheel that has most of the nodes that it follows, or RIGSIM_NONE.
static uint32_t wheel_of(const model_vehicle *v, rigsim_list followed) {
    const uint32_t *nodes = rs_desc_indices(v->desc, followed);
    uint32_t wheel = RIGSIM_NONE, count = 0;
    for (uint32_t i = 0; i < followed.count; i++) {
        wheel = wheel == RIGSIM_NONE ? v->wheel_of_node[nodes[i]] : wheel;
        count += wheel != RIGSIM_NONE && v->wheel_of_node[nodes[i]] == wheel;
    }
    return count > followed.count / 2 ? wheel : RIGSIM_NONE;
}

// A tyre, a rim and a brake disc may all follow the same nodes, so only its size tells which a mesh is.
static void dress_wheel(model_vehicle *v, uint32_t wheel, const model_shape *shape, const float scale[3]) {
    rs_vec size = rs_sub(shape->bounds.max, shape->bounds.min);
    float radius = 0;
    for (uint32_t axis = 0; axis < 3; axis++)
        radius = rs_max(radius, fabsf(scale[axis]) * rs_component(size, axis) / 2);
    rigsim_list tyre, rim;
    rs_model_wheel_rings(v, wheel, &tyre, &rim);
    if (radius > NEARLY * rs_model_ring_radius(v, wheel, tyre))
        v->wheels[wheel] |= WHEEL_HAS_TYRE;
    else if (radius > NEARLY * rs_model_ring_radius(v, wheel, rim))
        v->wheels[wheel] |= WHEEL_HAS_RIM;
}

static void add_flexbody(model_vehicle *v, uint32_t index) {
    const rigsim_flexbody *row = MODEL_ROWS(rigsim_flexbody, v->desc, RIGSIM_TABLE_FLEXBODIES) + index;
    rs_model_at(v, row->source);
    rs_slice name = rs_model_text(v->b, row->mesh);
    uint32_t wheel = wheel_of(v, row->followed);
    const model_shape *shape = rs_model_shape(v->b, name);
    bool is_drawn = false;
    if (shape) {
        model_binding binding = {
            .kind = RIGSIM_SKIN_FLEXBODY,
            .row = index,
            .followed_count =
                row->followed.count > 2 ? row->followed.count : rs_desc_count(v->desc, RIGSIM_TABLE_NODES),
            .carrier = wheel == RIGSIM_NONE ? MODEL_BODY : v->b->model->runs[RUN_WHEELS] + wheel,
            .view = row->view,
            .linear = shape->linear,
            .is_mirrored = row->scale[0] * row->scale[1] * row->scale[2] < 0,
            .swaps = rs_model_text(v->b, row->material_swaps)};
        choose_shift(v, shape, &binding);
        is_drawn = rs_model_add_skin(v, shape, name, &binding);
    } else {
        rs_model_miss_shape(v->b, name);
    }
    if (wheel != RIGSIM_NONE && is_drawn)
        dress_wheel(v, wheel, shape, row->scale);
    else if (wheel != RIGSIM_NONE)
        v->wheels[wheel] |= WHEEL_LACKS_MESH;
    v->has_body |= is_drawn && wheel == RIGSIM_NONE;
    for (uint32_t i = 0; i < row->followed.count; i++)
        v->nodes[rs_desc_indices(v->desc, row->followed)[i]] |= is_drawn ? NODE_COVERED : NODE_EXPOSED;
}

void rs_model_add_flexbodies(model_vehicle *v) {
    for (uint32_t i = 0; i < rs_desc_count(v->desc, RIGSIM_TABLE_FLEXBODIES) && !rs_model_failed(v->b); i++)
        add_flexbody(v, i);
}
