// Flexbodies, props and cameras, for the host.
#include "jbeam/build.h"

#include <string.h>

static const float LEAST_AREA = 1e-6f; // m^2, twice that of a frame's three nodes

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

// Gives the offset and rotation that put a mesh's origin and axes there, in the frame of three nodes.
static void express_in_frame(const jbeam *j, const uint32_t frame[3], rs_vec position, rs_basis mesh,
                             float offset[3], float rotation[3]) {
    rs_vec origin = rs_jbeam_position(j, frame[0]), arm = rs_sub(position, origin);
    rs_vec x = rs_sub(rs_jbeam_position(j, frame[1]), origin);
    rs_vec y = rs_sub(rs_jbeam_position(j, frame[2]), origin);
    rs_vec normal = rs_unit(rs_cross(y, x));
    double area = rs_length(rs_cross(y, x));
    offset[0] = rs_to_float(rs_dot(rs_cross(y, arm), normal) / area);
    offset[1] = rs_to_float(rs_dot(rs_cross(arm, x), normal) / area);
    offset[2] = rs_dot(arm, normal);

    // Each angle is found with those before it undone, so the three stay consistent where two axes coincide.
    rs_basis axes = {rs_unit(x), normal, rs_cross(rs_unit(x), normal)};
    rs_vec first = rs_unrotate(&axes, mesh.x), second = rs_unrotate(&axes, mesh.y);
    rotation[2] = (float)rs_atan2(first.y, first.x);
    first = rs_turn(first, (rs_vec){0, 0, 1}, -rotation[2]);
    rotation[1] = (float)rs_atan2(-first.z, first.x);
    second = rs_turn(rs_turn(second, (rs_vec){0, 0, 1}, -rotation[2]), (rs_vec){0, 1, 0}, -rotation[1]);
    rotation[0] = (float)rs_atan2(second.z, second.y);
}

// Turned about the file's y, then x, then z, and brought into the library's axes.
static rs_vec turn_axis(const jbeam *j, rs_vec axis, rs_vec degrees) {
    axis = rs_turn(axis, (rs_vec){0, 1, 0}, rs_wrap_angle(rs_to_radians(degrees.y)));
    axis = rs_turn(axis, (rs_vec){1, 0, 0}, rs_wrap_angle(rs_to_radians(degrees.x)));
    return rs_unrotate(&j->axes, rs_turn(axis, (rs_vec){0, 0, 1}, rs_wrap_angle(rs_to_radians(degrees.z))));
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
    memcpy(body->nodes, frame, sizeof frame);
    rs_vec_store(body->scale, rs_jbeam_vector(j, row, "scale", 1));
    rs_vec degrees = rs_jbeam_vector(j, row, "rot", 0);
    rs_basis axes = {.x = turn_axis(j, (rs_vec){1, 0, 0}, degrees),
                     .y = turn_axis(j, (rs_vec){0, 1, 0}, degrees)};
    rs_vec position = rs_jbeam_place(j, row, rs_jbeam_vector(j, row, "pos", 0));
    express_in_frame(j, frame, position, axes, body->offset, body->rotation);
}

// `amounts` are the prop's six channels' movements for each unit of its gauge.
static void animate_prop(jbeam *j, const jbeam_value *row, uint32_t prop, const float amounts[6]) {
    rs_slice gauge = rs_jbeam_text(j, row, "func");
    for (uint32_t channel = 0; gauge.length && channel < 6; channel++) {
        if (amounts[channel] == 0)
            continue;
        rigsim_prop_animation *motion = rs_jbeam_add(j, RIGSIM_TABLE_PROP_ANIMATIONS, row);
        motion->prop = prop;
        motion->channel = channel;
        motion->gauge = rs_jbeam_add_text(j, gauge);
        motion->gain = rs_to_float((double)amounts[channel] * rs_jbeam_number(j, row, "multiplier", 1));
        float low = rs_to_float((double)amounts[channel] * rs_jbeam_number(j, row, "min", 0));
        float high = rs_to_float((double)amounts[channel] * rs_jbeam_number(j, row, "max", 100));
        motion->min = rs_min(low, high);
        motion->max = rs_max(low, high);
    }
}

static void add_prop(jbeam *j, const jbeam_value *row) {
    static const char *const KEYS[] = {"idRef:", "idX:", "idY:"};
    uint32_t nodes[3], index = rs_desc_count(j->desc, RIGSIM_TABLE_PROPS);
    if (!rs_jbeam_read_nodes(j, row, KEYS, 3, nodes))
        return;
    rigsim_prop *prop = rs_jbeam_add(j, RIGSIM_TABLE_PROPS, row);
    prop->mesh = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "mesh"));
    memcpy(prop->nodes, nodes, sizeof nodes);
    float amounts[6];
    rs_vec_store(amounts, rs_scale(rs_jbeam_vector(j, row, "rotation", 0), rs_to_radians(1)));
    rs_vec_store(amounts + 3, rs_jbeam_vector(j, row, "translation", 0));
    rs_vec_store(prop->rotation, rs_scale(rs_jbeam_vector(j, row, "baseRotation", 0), rs_to_radians(1)));
    rs_vec_store(prop->offset, rs_jbeam_vector(j, row, "baseTranslation", 0));
    double start = rs_jbeam_number(j, row, "offset", 0);
    for (int i = 0; i < 3; i++) {
        prop->rotation[i] = rs_to_float(prop->rotation[i] + start * amounts[i]);
        prop->offset[i] = rs_to_float(prop->offset[i] + start * amounts[3 + i]);
    }
    animate_prop(j, row, index, amounts);
}

static rigsim_camera *add_camera(jbeam *j, const jbeam_value *row, uint32_t node, rs_slice name) {
    rigsim_camera *camera = rs_jbeam_add(j, RIGSIM_TABLE_CAMERAS, row);
    camera->name = rs_jbeam_add_text(j, name);
    camera->field_of_view = rs_to_radians(rs_jbeam_amount(j, row, "fov", 0));
    rs_jbeam_append(j, &camera->nodes, node);
    return camera;
}

// It rides on its first node, and adds no node or weight of its own.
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
    } TABLES[] = {{"flexbodies", add_flexbody}, {"props", add_prop}, {"camerasInternal", add_seat_camera}};
    for (uint32_t t = 0; t < RS_COUNT_OF(TABLES); t++) {
        jbeam_table table = rs_jbeam_table(j, TABLES[t].section);
        for (uint32_t i = 0; i < table.count; i++)
            TABLES[t].add(j, &table.rows[i]);
    }
    uint32_t centre = rs_jbeam_node(j, rs_jbeam_table(j, "refNodes").rows, "ref:");
    add_orbit_camera(j, "cameraExternal", centre == RIGSIM_NONE ? 0 : centre);
    add_orbit_camera(j, "cameraChase", centre == RIGSIM_NONE ? 0 : centre);
}
