// Flexbodies, paint and cameras, for the host.
#include "jbeam/visuals.h"

#include "jbeam/build.h"

#include <string.h>

static const float LEAST_AREA = 1e-6f; // m^2, twice that of a frame's three nodes
static const rs_vec X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

enum {
    PAINT_BYTES = 64,
};

// Three of the nodes that span a large triangle. False if they all lie on a line.
static bool choose_frame(const jbeam *j, const uint32_t *nodes, uint32_t count, uint32_t frame[3]) {
    frame[0] = frame[1] = frame[2] = nodes ? nodes[0] : 0;
    rs_vec origin = rs_jbeam_position(j, frame[0]), side = {0, 0, 0};
    float best = 0;
    for (int corner = 1; corner <= 2; corner++) {
        best = 0;
        for (uint32_t i = 1; i < count; i++) {
            uint32_t node = nodes ? nodes[i] : i;
            rs_vec arm = rs_sub(rs_jbeam_position(j, node), origin);
            float size = rs_length(corner == 1 ? arm : rs_cross(side, arm));
            if (size > best) {
                best = size;
                frame[corner] = node;
            }
        }
        side = rs_sub(rs_jbeam_position(j, frame[1]), origin);
    }
    return best > LEAST_AREA;
}

// Each is found with those after it undone, so the three stay consistent where two axes coincide.
void rs_jbeam_find_angles(rs_vec first, rs_vec second, float angles[3]) {
    angles[2] = (float)rs_atan2(first.y, first.x);
    first = rs_turn(first, Z, -angles[2]);
    angles[1] = (float)rs_atan2(-first.z, first.x);
    second = rs_turn(rs_turn(second, Z, -angles[2]), Y, -angles[1]);
    angles[0] = (float)rs_atan2(second.z, second.y);
}

void rs_jbeam_express_in_frame(const jbeam *j, const uint32_t frame[3], rs_vec position, rs_basis mesh,
                               float offset[3], float rotation[3]) {
    rs_vec origin = rs_jbeam_position(j, frame[0]), arm = rs_sub(position, origin);
    rs_vec x = rs_sub(rs_jbeam_position(j, frame[1]), origin);
    rs_vec y = rs_sub(rs_jbeam_position(j, frame[2]), origin);
    rs_vec normal = rs_unit(rs_cross(y, x));
    double area = rs_length(rs_cross(y, x));
    offset[0] = rs_to_float(rs_dot(rs_cross(y, arm), normal) / area);
    offset[1] = rs_to_float(rs_dot(rs_cross(arm, x), normal) / area);
    offset[2] = rs_dot(arm, normal);

    rs_basis axes = {rs_unit(x), normal, rs_cross(rs_unit(x), normal)};
    rs_jbeam_find_angles(rs_unrotate(&axes, mesh.x), rs_unrotate(&axes, mesh.y), rotation);
}

// Turned about the file's y, then x, then z, and brought into the library's axes.
static rs_vec turn_axis(jbeam *j, const jbeam_value *row, rs_vec axis, rs_vec degrees) {
    axis = rs_turn(axis, Y, rs_wrap_angle(rs_to_radians(degrees.y)));
    axis = rs_turn(axis, X, rs_wrap_angle(rs_to_radians(degrees.x)));
    return rs_jbeam_aim(j, row, rs_turn(axis, Z, rs_wrap_angle(rs_to_radians(degrees.z))));
}

static rigsim_text swaps_of(jbeam *j, const jbeam_value *pairs) {
    rs_array text = {0};
    for (uint32_t i = 0; i < 2 * rs_jbeam_count(pairs); i++) {
        rs_slice name =
            rs_slice_left_of(rs_jbeam_as_text(j, rs_jbeam_item(rs_jbeam_item(pairs, i / 2), i % 2)), '\n');
        if (!rs_jbeam_spend(j, name.length + 1, pairs->place))
            break;
        char *line = rs_array_push(&text, &j->pool->allocator, 1, name.length + 1);
        if (!line) {
            j->status = RIGSIM_ERROR_MEMORY;
            break;
        }
        memcpy(line, name.length ? name.text : "", name.length);
        line[name.length] = '\n';
    }
    rigsim_text swaps = text.count ? rs_desc_add_text(j->desc, text.items, text.count) : 0;
    rs_array_release(&text, &j->pool->allocator);
    return swaps;
}

static void add_flexbody(jbeam *j, const jbeam_value *row) {
    rs_slice mesh = rs_jbeam_text(j, row, "mesh");
    rigsim_list followed = rs_jbeam_select(j, "group", mesh.length ? rs_jbeam_get(row, "[group]:") : NULL);
    uint32_t frame[3];
    if (!followed.count || rs_jbeam_failed(j) ||
        (!choose_frame(j, rs_desc_indices(j->desc, followed), followed.count, frame) &&
         !choose_frame(j, NULL, j->nodes.count, frame)))
        return;
    rigsim_flexbody *body = rs_jbeam_add(j, RIGSIM_TABLE_FLEXBODIES, row);
    body->mesh = rs_jbeam_add_text(j, mesh);
    body->followed = followed;
    body->material_swaps = swaps_of(j, rs_jbeam_get(row, "materialOverride"));
    memcpy(body->nodes, frame, sizeof frame);
    rs_vec_store(body->scale, rs_jbeam_vector(j, row, "scale", 1));
    rs_vec degrees = rs_jbeam_vector(j, row, "rot", 0);
    rs_basis axes = {.x = turn_axis(j, row, X, degrees), .y = turn_axis(j, row, Y, degrees)};
    rs_vec position = rs_jbeam_place(j, row, rs_jbeam_vector(j, row, "pos", 0));
    rs_jbeam_express_in_frame(j, frame, position, axes, body->offset, body->rotation);
}

// A colour is a list of numbers, or a string of them.
static void add_paint(jbeam *j) {
    const jbeam_value *paint = rs_jbeam_get(rs_jbeam_item(rs_jbeam_get(j->config, "paints"), 0), "baseColor");
    paint = paint ? paint : rs_jbeam_item(rs_jbeam_get(j->config, "colors"), 0);
    if (!paint) {
        rs_slice name = rs_jbeam_text(j, j->info, "defaultPaintName1");
        paint = rs_jbeam_get(rs_jbeam_find(rs_jbeam_get(j->info, "paints"), name), "baseColor");
    }
    paint = paint
                ? paint
                : rs_jbeam_find(rs_jbeam_get(j->info, "colors"), rs_jbeam_text(j, j->info, "default_color"));
    if (!paint)
        return;
    char text[PAINT_BYTES];
    rs_slice value = rs_jbeam_as_text(j, paint);
    if (rs_jbeam_is(paint, JBEAM_ARRAY)) {
        float shares[3];
        for (uint32_t i = 0; i < 3; i++)
            shares[i] = rs_jbeam_as_number(j, rs_jbeam_item(paint, i), 0);
        value = (rs_slice){
            text, (uint32_t)rs_format(text, sizeof text, "%g %g %g", shares[0], shares[1], shares[2])};
    }
    rigsim_property *row = rs_jbeam_add(j, RIGSIM_TABLE_PROPERTIES, paint);
    row->key = rs_jbeam_add_text(j, rs_slice_of("paint"));
    row->value = rs_add_slice(j->desc, value);
}

static rigsim_camera *add_camera(jbeam *j, const jbeam_value *row, uint32_t node, rs_slice name) {
    rigsim_camera *camera = rs_jbeam_add(j, RIGSIM_TABLE_CAMERAS, row);
    camera->name = rs_jbeam_add_text(j, name);
    camera->field_of_view = rs_to_radians(rs_jbeam_amount(j, row, "fov", 0));
    rs_jbeam_append(j, &camera->nodes, node);
    return camera;
}

// It rides on its first node.
static void add_seat_camera(jbeam *j, const jbeam_value *row) {
    uint32_t node;
    if (!rs_jbeam_read_ids(j, row, 1, &node))
        return;
    rs_vec written = rs_jbeam_as_vector(j, row, 0);
    rigsim_camera *camera = add_camera(j, row, node, rs_jbeam_text(j, row, "type"));
    rs_vec_store(camera->offset, rs_sub(rs_jbeam_place(j, row, written), rs_jbeam_position(j, node)));
}

static void add_orbit_camera(jbeam *j, const char *section, uint32_t node) {
    const jbeam_value *settings = rs_jbeam_dictionary(j, rs_slice_of(section));
    if (!settings)
        return;
    rigsim_camera *camera = add_camera(j, settings, node, rs_slice_of(section));
    camera->kind = RIGSIM_CAMERA_ORBIT;
    camera->distance = rs_jbeam_amount(j, settings, "distance", 0);
    // This offset is to the left, back and up, whichever way the file faces.
    rs_vec offset = rs_jbeam_vector(j, settings, "offset", 0);
    rs_vec_store(camera->offset, (rs_vec){offset.y, offset.z, offset.x});
}

void rs_jbeam_build_visuals(jbeam *j) {
    static const struct {
        const char *section;
        void (*add)(jbeam *j, const jbeam_value *row);
    } TABLES[] = {{"flexbodies", add_flexbody}, {"camerasInternal", add_seat_camera}};
    for (uint32_t t = 0; t < RS_COUNT_OF(TABLES); t++) {
        jbeam_table table = rs_jbeam_table(j, TABLES[t].section);
        for (uint32_t i = 0; i < table.count; i++)
            TABLES[t].add(j, &table.rows[i]);
    }
    rs_jbeam_build_props(j);
    add_paint(j);
    uint32_t centre = rs_jbeam_node(j, rs_jbeam_table(j, "refNodes").rows, "ref:");
    add_orbit_camera(j, "cameraExternal", centre == RIGSIM_NONE ? 0 : centre);
    add_orbit_camera(j, "cameraChase", centre == RIGSIM_NONE ? 0 : centre);
}
