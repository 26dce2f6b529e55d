// Flexbodies, props and cameras, for the host.
#include "jbeam/build.h"

#include <string.h>

static const float LEAST_AREA = 1e-6f; // m^2, twice that of a frame's three nodes
static const float USUAL_MAX = 100;    // of a prop's gauge
static const rs_vec X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

enum {
    FIRST_CHANNEL = 3, // of those that a prop moves in: its offsets, and then the turns about its own axes
    CHANNELS = 6,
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

// Turned about x, y and z, in that order.
static rs_vec turn_by(rs_vec a, rs_vec angles) {
    a = rs_turn(a, X, rs_wrap_angle(angles.x));
    a = rs_turn(a, Y, rs_wrap_angle(angles.y));
    return rs_turn(a, Z, rs_wrap_angle(angles.z));
}

// The reverse: the angles that take x and y to `first` and `second`. Each is found with those after it
// undone, so the three stay consistent where two axes coincide.
static void find_angles(rs_vec first, rs_vec second, float angles[3]) {
    angles[2] = (float)rs_atan2(first.y, first.x);
    first = rs_turn(first, Z, -angles[2]);
    angles[1] = (float)rs_atan2(-first.z, first.x);
    second = rs_turn(rs_turn(second, Z, -angles[2]), Y, -angles[1]);
    angles[0] = (float)rs_atan2(second.z, second.y);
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

    rs_basis axes = {rs_unit(x), normal, rs_cross(rs_unit(x), normal)};
    find_angles(rs_unrotate(&axes, mesh.x), rs_unrotate(&axes, mesh.y), rotation);
}

// Turned about the file's y, then x, then z, and brought into the library's axes.
static rs_vec turn_axis(const jbeam *j, rs_vec axis, rs_vec degrees) {
    axis = rs_turn(axis, Y, rs_wrap_angle(rs_to_radians(degrees.y)));
    axis = rs_turn(axis, X, rs_wrap_angle(rs_to_radians(degrees.x)));
    return rs_unrotate(&j->axes, rs_turn(axis, Z, rs_wrap_angle(rs_to_radians(degrees.z))));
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
    rs_basis axes = {.x = turn_axis(j, X, degrees), .y = turn_axis(j, Y, degrees)};
    rs_vec position = rs_jbeam_place(j, row, rs_jbeam_vector(j, row, "pos", 0));
    express_in_frame(j, frame, position, axes, body->offset, body->rotation);
}

// `amounts` are the movements in those channels for each unit of its gauge.
static void animate_prop(jbeam *j, const jbeam_value *row, uint32_t prop, const float amounts[CHANNELS]) {
    rs_slice gauge = rs_jbeam_text(j, row, "func");
    for (uint32_t channel = 0; gauge.length && channel < CHANNELS; channel++) {
        if (amounts[channel] == 0)
            continue;
        rigsim_prop_animation *motion = rs_jbeam_add(j, RIGSIM_TABLE_PROP_ANIMATIONS, row);
        motion->prop = prop;
        motion->channel = FIRST_CHANNEL + channel;
        motion->gauge = rs_jbeam_add_text(j, gauge);
        motion->gain = rs_to_float((double)amounts[channel] * rs_jbeam_number(j, row, "multiplier", 1));
        float low = rs_to_float((double)amounts[channel] * rs_jbeam_number(j, row, "min", 0));
        float high = rs_to_float((double)amounts[channel] * rs_jbeam_number(j, row, "max", USUAL_MAX));
        motion->min = rs_min(low, high);
        motion->max = rs_max(low, high);
    }
}

static rs_vec angles_of(jbeam *j, const jbeam_value *row, const char *key) {
    rs_vec degrees = rs_jbeam_vector(j, row, key, 0);
    return (rs_vec){rs_to_radians(degrees.x), rs_to_radians(degrees.y), rs_to_radians(degrees.z)};
}

static rs_vec moved_on(rs_vec from, rs_vec rate, double amount) {
    return (rs_vec){rs_to_float(from.x + amount * rate.x), rs_to_float(from.y + amount * rate.y),
                    rs_to_float(from.z + amount * rate.z)};
}

// The format stands a prop on its three nodes just as visuals.h does, so the file's axes play no part. But it
// turns about the mesh's own axes, as a tilted steering wheel must.
static void add_prop(jbeam *j, const jbeam_value *row) {
    static const char *const KEYS[] = {"idRef:", "idX:", "idY:"};
    uint32_t nodes[3], index = rs_desc_count(j->desc, RIGSIM_TABLE_PROPS);
    if (!rs_jbeam_read_nodes(j, row, KEYS, 3, nodes))
        return;
    rigsim_prop *prop = rs_jbeam_add(j, RIGSIM_TABLE_PROPS, row);
    prop->mesh = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "mesh"));
    memcpy(prop->nodes, nodes, sizeof nodes);
    float amounts[CHANNELS];
    rs_vec slide = rs_jbeam_vector(j, row, "translation", 0), turn = angles_of(j, row, "rotation");
    rs_vec_store(amounts, slide);
    rs_vec_store(amounts + 3, turn);

    double start = rs_jbeam_number(j, row, "offset", 0); // where it stands with its gauge at 0
    rs_vec_store(prop->offset, moved_on(rs_jbeam_vector(j, row, "baseTranslation", 0), slide, start));
    rs_vec base = angles_of(j, row, "baseRotation"), own = moved_on((rs_vec){0, 0, 0}, turn, start);
    find_angles(turn_by(turn_by(X, own), base), turn_by(turn_by(Y, own), base), prop->rotation);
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
