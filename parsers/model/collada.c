#include "model/collada.h"

#include "text/number.h"
#include "text/scan.h"

#include <string.h>

enum {
    POSITION,
    NORMAL,
    TEXTURE,
    SECOND_TEXTURE,
    CHANNELS,
    MOST_REUSE = 64,
    SMALL_FILE = 1 << 20, // bytes, which any file may count as
    TAG_WORK = 16,
    MAX_OFFSET = 64, // of an input among the indices of a corner
};

// An element that has an id or is a node. The numbers of a source are read once, on first need.
typedef struct known {
    const xml_element *element;
    float *numbers;
    uint32_t count, stride; // of groups, and of the numbers in each
} known;

struct collada_scene {
    const char *file;
    rs_pool *pool;
    rs_log *log;
    known *elements;
    rs_names ids, node_names;
    float unit; // m
    bool is_y_up;
    uint64_t work; // bytes of it that have been gone through, to read its shapes
    uint64_t most_work;
};

typedef struct input {
    const known *source; // or NULL
    uint32_t offset, set;
} input;

typedef struct reader {
    collada_scene *scene;
    const xml_element *list; // of triangles or polygons
    input inputs[CHANNELS];
    uint32_t corner_size; // in indices
    rs_pool scratch;
    rs_names corners; // of this list, to their vertices
    rs_array vertices, second_texture, indices, parts;
} reader;

static bool fault(const collada_scene *scene, const xml_element *where, const char *what) {
    if (!scene->pool->failed)
        rs_log_error(scene->log, (rs_place){scene->file, where->line, 0}, "bad-mesh",
                     "%s; export the scene again", what);
    return false;
}

// Elements refer to each other, so a small file could have one read again and again. This counts the reading
// of an element and of the tags of its children.
static bool visit(collada_scene *scene, const xml_element *element) {
    for (const xml_element *child = element ? element->first_child : NULL;
         child && scene->work <= scene->most_work; child = child->next)
        scene->work += TAG_WORK + child->attributes.length +
                       child->text.length * (uint64_t)rs_slice_is(child->name, "p");
    return !element || scene->work <= scene->most_work ||
           fault(scene, element, "the scene reuses its elements past the limit of 64 times over");
}

static bool next_word(rs_slice *rest, rs_slice *word) {
    return rs_next_field(rest, " \t\n", word);
}

// What is not a finite number, such as an exporter's "nan", is 0.
static uint32_t read_numbers(rs_slice text, float *numbers, uint32_t capacity) {
    uint32_t count = 0;
    double value;
    for (rs_slice word; count < capacity && next_word(&text, &word); count++)
        numbers[count] = rs_is_real(word, &value) && fabs(value) < RS_ABSURD ? (float)value : 0;
    return count;
}

// RIGSIM_NONE unless it is a whole number from 0 up.
static uint32_t whole_number(rs_slice word) {
    int32_t value;
    return word.length && rs_parse_integer(word, &value) == word.length && value >= 0 ? (uint32_t)value
                                                                                      : RIGSIM_NONE;
}

static uint32_t count_in(const xml_element *element, const char *attribute, uint32_t fallback) {
    uint32_t count = whole_number(rs_xml_attribute(element, attribute));
    return count == RIGSIM_NONE ? fallback : count;
}

static bool is_drawn_node(const xml_element *element) {
    return rs_slice_is(element->name, "node") && rs_xml_child(element, "instance_geometry");
}

static void index_elements(collada_scene *scene, const xml_element *root) {
    uint32_t count = 0;
    for (const xml_element *at = root; at; at = rs_xml_following(at))
        count++;
    scene->elements = RS_TAKE(scene->pool, known, count);
    count = 0;
    for (const xml_element *at = root; at && scene->elements; at = rs_xml_following(at), count++) {
        rs_slice id = rs_xml_attribute(at, "id");
        scene->elements[count].element = at;
        if (id.length)
            rs_names_add(&scene->ids, id, count);
        if (is_drawn_node(at))
            rs_names_add(&scene->node_names, rs_xml_unescape(rs_xml_attribute(at, "name"), scene->pool),
                         count);
    }
}

collada_scene *rs_collada_parse(rs_slice text, const char *file, rs_pool *pool, rs_log *log) {
    collada_scene *scene = RS_TAKE(pool, collada_scene, 1);
    const xml_element *root = scene ? rs_xml_parse(text, file, pool, log) : NULL;
    if (!root)
        return NULL;
    *scene = (collada_scene){file, pool, log, .ids = {.pool = pool}, .node_names = {.pool = pool}};
    if (!rs_slice_is(root->name, "COLLADA")) {
        fault(scene, root, "this is not a Collada file");
        return NULL;
    }
    const xml_element *asset = rs_xml_child(root, "asset"), *up = rs_xml_child(asset, "up_axis");
    read_numbers(rs_xml_attribute(rs_xml_child(asset, "unit"), "meter"), &scene->unit, 1);
    scene->unit = scene->unit > 0 ? scene->unit : 1;
    scene->is_y_up = !up || !rs_slice_has_word(up->text, "Z_UP");
    scene->most_work = (uint64_t)MOST_REUSE * (text.length > SMALL_FILE ? text.length : SMALL_FILE);
    index_elements(scene, root);
    return pool->failed ? NULL : scene;
}

const xml_element *rs_collada_find(const collada_scene *scene, rs_slice name) {
    uint32_t index = rs_names_find(&scene->node_names, name);
    index = index == RIGSIM_NONE ? rs_names_find(&scene->ids, name) : index;
    return index != RIGSIM_NONE && is_drawn_node(scene->elements[index].element)
               ? scene->elements[index].element
               : NULL;
}

// What an attribute such as url="#id" refers to, if that is an element of this kind.
static known *target_of(const collada_scene *scene, const xml_element *element, const char *attribute,
                        const char *kind) {
    rs_slice address = rs_xml_attribute(element, attribute);
    uint32_t index = rs_names_find(&scene->ids, rs_slice_after(address, rs_slice_at(address, 0) == '#'));
    return index != RIGSIM_NONE && rs_slice_is(scene->elements[index].element->name, kind)
               ? &scene->elements[index]
               : NULL;
}

// NULL unless it has groups of at least `width` numbers.
static const known *source_of(const collada_scene *scene, const xml_element *named, uint32_t width) {
    known *source = target_of(scene, named, "source", "source");
    if (source && !source->numbers) {
        const xml_element *array = rs_xml_child(source->element, "float_array");
        const xml_element *accessor =
            rs_xml_child(rs_xml_child(source->element, "technique_common"), "accessor");
        rs_slice text = array ? array->text : rs_slice_of("");
        uint32_t room = text.length / 2 + 1;
        source->numbers = RS_TAKE(scene->pool, float, room);
        source->stride = array ? count_in(accessor, "stride", width) : 0;
        if (source->numbers && source->stride)
            source->count = read_numbers(text, source->numbers, room) / source->stride;
    }
    return source && source->stride >= width ? source : NULL;
}

// The two lowest sets of texture coordinates are kept.
static void add_input(reader *r, const xml_element *element, uint32_t offset) {
    rs_slice meaning = rs_xml_attribute(element, "semantic");
    input *inputs = r->inputs;
    if (rs_slice_is(meaning, "POSITION") || rs_slice_is(meaning, "NORMAL"))
        inputs[rs_slice_is(meaning, "NORMAL")] = (input){source_of(r->scene, element, 3), offset, 0};
    if (!rs_slice_is(meaning, "TEXCOORD"))
        return;
    input added = {source_of(r->scene, element, 2), offset, count_in(element, "set", 0)};
    for (uint32_t channel = TEXTURE; channel <= SECOND_TEXTURE && added.source; channel++) {
        if (!inputs[channel].source || added.set < inputs[channel].set) {
            input displaced = inputs[channel];
            inputs[channel] = added;
            added = displaced;
        }
    }
}

static bool read_inputs(reader *r) {
    memset(r->inputs, 0, sizeof r->inputs);
    r->corner_size = 0;
    for (const xml_element *at = rs_xml_child(r->list, "input"); at; at = rs_xml_next(at)) {
        uint32_t offset = count_in(at, "offset", 0);
        if (offset >= MAX_OFFSET)
            return fault(r->scene, at, "this offset is past the limit of 63");
        r->corner_size = offset < r->corner_size ? r->corner_size : offset + 1;
        const known *shared = target_of(r->scene, at, "source", "vertices");
        if (shared && !visit(r->scene, shared->element))
            return false;
        for (const xml_element *in = shared ? rs_xml_child(shared->element, "input") : NULL; in;
             in = rs_xml_next(in))
            add_input(r, in, offset);
        add_input(r, at, offset);
    }
    return r->inputs[POSITION].source || fault(r->scene, r->list, "these triangles have no positions");
}

static rs_vec z_up(const collada_scene *scene, rs_vec a) {
    return scene->is_y_up ? (rs_vec){a.x, -a.z, a.y} : a;
}

static void *grow(reader *r, rs_array *array, size_t item_size, uint32_t count) {
    void *items = rs_array_push(array, &r->scratch.allocator, item_size, count);
    r->scene->pool->failed |= !items;
    return items;
}

static bool add_vertex(reader *r, const uint32_t picks[CHANNELS]) {
    static const float NOTHING[3] = {0, 0, 0};
    const float *values[CHANNELS];
    for (uint32_t i = 0; i < CHANNELS; i++) {
        const known *source = r->inputs[i == SECOND_TEXTURE && !r->inputs[i].source ? TEXTURE : i].source;
        uint32_t pick = picks[r->inputs[i].source || i != SECOND_TEXTURE ? i : TEXTURE];
        values[i] = source ? source->numbers + (size_t)pick * source->stride : NOTHING;
    }
    rigsim_vertex *vertex = grow(r, &r->vertices, sizeof *vertex, 1);
    float *second = grow(r, &r->second_texture, sizeof *second, 2);
    if (!vertex || !second)
        return false;
    rs_vec_store(vertex->position, rs_scale(z_up(r->scene, rs_vec_of(values[POSITION])), r->scene->unit));
    rs_vec_store(vertex->normal, z_up(r->scene, rs_vec_of(values[NORMAL])));
    vertex->texture[0] = values[TEXTURE][0], vertex->texture[1] = 1 - values[TEXTURE][1];
    second[0] = values[SECOND_TEXTURE][0], second[1] = 1 - values[SECOND_TEXTURE][1];
    return true;
}

// A vertex is a distinct choice from the sources.
static bool read_corner(reader *r, rs_slice *rest, uint32_t *vertex) {
    uint32_t indices[MAX_OFFSET] = {0}, picks[CHANNELS];
    rs_slice word;
    for (uint32_t i = 0; i < r->corner_size; i++) {
        if (!next_word(rest, &word))
            return fault(r->scene, r->list, "the indices end in the middle of a polygon");
        indices[i] = whole_number(word);
    }
    for (uint32_t i = 0; i < CHANNELS; i++) {
        picks[i] = r->inputs[i].source ? indices[r->inputs[i].offset] : 0;
        if (r->inputs[i].source && picks[i] >= r->inputs[i].source->count)
            return fault(r->scene, r->list, "an index is past the end of its source");
    }
    *vertex = rs_names_find(&r->corners, (rs_slice){(const char *)picks, sizeof picks});
    if (*vertex != RIGSIM_NONE)
        return true;
    const char *key = rs_pool_string(&r->scratch, (const char *)picks, sizeof picks);
    *vertex = key ? rs_names_add(&r->corners, (rs_slice){key, sizeof picks}, r->vertices.count) : RIGSIM_NONE;
    r->scene->pool->failed |= r->scratch.failed;
    return *vertex != RIGSIM_NONE && add_vertex(r, picks);
}

static bool has_more(rs_slice rest) {
    rs_slice word;
    return next_word(&rest, &word);
}

// As a fan. With RIGSIM_NONE corners, it takes all that are left.
static bool read_polygon(reader *r, rs_slice *rest, uint32_t corners) {
    uint32_t fan[3] = {0, 0, 0};
    for (uint32_t i = 0; corners == RIGSIM_NONE ? has_more(*rest) : i < corners; i++) {
        fan[1] = fan[2];
        if (!read_corner(r, rest, &fan[i ? 2 : 0]))
            return false;
        if (i < 2)
            continue;
        if (r->indices.count / 3 >= COLLADA_MAX_TRIANGLES)
            return fault(r->scene, r->list, "this node has more than the limit of four million triangles");
        uint32_t *triangle = grow(r, &r->indices, sizeof *triangle, 3);
        if (!triangle)
            return false;
        memcpy(triangle, fan, sizeof fan);
    }
    return true;
}

static bool read_polygons(reader *r) {
    const xml_element *sizes = rs_xml_child(r->list, "vcount");
    rs_slice counts = sizes ? sizes->text : rs_slice_of(""), word;
    uint32_t usual = rs_slice_is(r->list->name, "triangles") ? 3 : RIGSIM_NONE;
    for (const xml_element *p = rs_xml_child(r->list, "p"); p; p = rs_xml_next(p))
        for (rs_slice rest = p->text; has_more(rest) && (!sizes || next_word(&counts, &word));)
            if (!read_polygon(r, &rest, sizes ? whole_number(word) : usual))
                return false;
    return true;
}

static rs_slice material_of(const reader *r, const xml_element *bindings) {
    rs_slice name = rs_xml_attribute(r->list, "material");
    const xml_element *bound = rs_xml_child(bindings, "instance_material");
    while (bound && !rs_slice_equal(rs_xml_attribute(bound, "symbol"), name))
        bound = rs_xml_next(bound);
    const known *material = target_of(r->scene, bound, "target", "material");
    if (material) {
        name = rs_xml_attribute(material->element, "name");
        name = name.length ? name : rs_xml_attribute(material->element, "id");
    }
    return rs_xml_unescape(name, r->scene->pool);
}

static bool read_geometry(reader *r, const xml_element *instance) {
    const known *geometry = target_of(r->scene, instance, "url", "geometry");
    const xml_element *mesh = geometry ? rs_xml_child(geometry->element, "mesh") : NULL;
    if (!mesh)
        return fault(r->scene, instance, "this names no mesh of the file");
    const xml_element *bindings = rs_xml_child(rs_xml_child(instance, "bind_material"), "technique_common");
    if (!visit(r->scene, geometry->element) || !visit(r->scene, mesh))
        return false;
    for (r->list = mesh->first_child; r->list; r->list = r->list->next) {
        if (!rs_is_among(r->list->name, "triangles polylist polygons"))
            continue;
        if (r->parts.count >= COLLADA_MAX_PARTS)
            return fault(r->scene, r->list, "this node has more than the limit of 4096 lists of triangles");
        if (!visit(r->scene, r->list) || !visit(r->scene, bindings))
            return false;
        uint32_t first = r->indices.count;
        rs_pool_release(&r->scratch);
        r->corners = (rs_names){.pool = &r->scratch};
        model_part *part = read_inputs(r) && read_polygons(r) ? grow(r, &r->parts, sizeof *part, 1) : NULL;
        if (!part)
            return false;
        *part = (model_part){material_of(r, bindings), first, r->indices.count - first, RIGSIM_NONE};
    }
    return true;
}

// Follows the shape's place by one more of a node's transforms, which acts first.
static void apply(model_shape *shape, const xml_element *step) {
    float m[16] = {0};
    uint32_t count = read_numbers(step->text, m, RS_COUNT_OF(m));
    rs_basis by = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_vec shift = {0, 0, 0}, axis = rs_unit(rs_vec_of(m));
    double angle = rs_wrap_angle(rs_to_radians(m[3]));
    if (rs_slice_is(step->name, "matrix") && count >= 12) {
        by = (rs_basis){{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}};
        shift = (rs_vec){m[3], m[7], m[11]};
    } else if (rs_slice_is(step->name, "translate")) {
        shift = rs_vec_of(m);
    } else if (rs_slice_is(step->name, "scale")) {
        by = (rs_basis){{m[0], 0, 0}, {0, m[1], 0}, {0, 0, m[2]}};
    } else if (rs_slice_is(step->name, "rotate") && rs_length(axis) > 0) {
        by = (rs_basis){rs_turn(by.x, axis, angle), rs_turn(by.y, axis, angle), rs_turn(by.z, axis, angle)};
    }
    const rs_basis *outer = &shape->linear;
    shape->translation = rs_add(shape->translation, rs_rotate(outer, shift));
    shape->linear = (rs_basis){rs_rotate(outer, by.x), rs_rotate(outer, by.y), rs_rotate(outer, by.z)};
}

// Recurses no deeper than XML_MAX_DEPTH.
static void place_node(model_shape *shape, const xml_element *node) { // NOLINT(misc-no-recursion)
    if (node->parent && rs_slice_is(node->parent->name, "node"))
        place_node(shape, node->parent);
    for (const xml_element *step = node->first_child; step; step = step->next)
        apply(shape, step);
}

static void place_shape(const collada_scene *scene, const xml_element *node, model_shape *shape) {
    place_node(shape, node);
    shape->translation = rs_scale(z_up(scene, shape->translation), scene->unit);
    rs_basis turned = {z_up(scene, shape->linear.x), z_up(scene, shape->linear.y),
                       z_up(scene, shape->linear.z)};
    shape->linear = scene->is_y_up ? (rs_basis){turned.x, rs_negate(turned.z), turned.y} : turned;
}

static void *keep(reader *r, rs_array *array, size_t item_size) {
    void *copy = rs_pool_take(r->scene->pool, array->count, item_size);
    if (copy && array->count)
        memcpy(copy, array->items, array->count * item_size);
    rs_array_release(array, &r->scratch.allocator);
    return copy;
}

bool rs_collada_read_shape(collada_scene *scene, const xml_element *node, model_shape *shape) {
    reader r = {.scene = scene, .scratch = {.allocator = scene->pool->allocator}};
    bool is_whole = true;
    for (const xml_element *at = rs_xml_child(node, "instance_geometry"); at && is_whole;
         at = rs_xml_next(at))
        is_whole = read_geometry(&r, at);
    *shape = (model_shape){.vertex_count = r.vertices.count,
                           .index_count = r.indices.count,
                           .part_count = r.parts.count,
                           .is_in_scene = true,
                           .linear = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    shape->vertices = keep(&r, &r.vertices, sizeof *shape->vertices);
    shape->second_texture = keep(&r, &r.second_texture, sizeof(float));
    shape->indices = keep(&r, &r.indices, sizeof(uint32_t));
    shape->parts = keep(&r, &r.parts, sizeof *shape->parts);
    rs_pool_release(&r.scratch);
    place_shape(scene, node, shape);
    return is_whole && !scene->pool->failed;
}
