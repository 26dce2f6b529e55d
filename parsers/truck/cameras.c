// Points of view, mirrors and video cameras.
#include "truck/references.h"

#include <rigsim/visuals.h>
#include <string.h>

static rigsim_camera *add_camera(truck *t, const truck_line *line, uint32_t kind, uint32_t node) {
    rigsim_camera *camera = rs_truck_add(t, RIGSIM_TABLE_CAMERAS, line);
    camera->kind = kind;
    rs_truck_append(t, &camera->nodes, node);
    return camera;
}

static bool is_flipped(const truck *t, const uint32_t frame[3]) {
    rs_vec centre = rs_truck_position(t, frame[0]);
    rs_vec back = rs_sub(rs_truck_position(t, frame[1]), centre);
    rs_vec left = rs_sub(rs_truck_position(t, frame[2]), centre);
    return rs_cross(back, left).y > 0;
}

// Each line aims the next seat camera, and the first also gives the vehicle its frame.
static void read_frame(truck_fields *in) {
    truck *t = in->truck;
    uint32_t frame[3], *index = in->context;
    if (!rs_truck_nodes(in, FIELD_NODES, 3, frame))
        return;
    rigsim_vehicle *vehicle = rs_desc_vehicle(t->desc);
    if (*index == 0) {
        vehicle->centre_node = frame[0];
        vehicle->back_node = frame[1];
        vehicle->left_node = frame[2];
    }
    if (*index < rs_truck_count(t, RIGSIM_TABLE_CAMERAS)) {
        rigsim_camera *camera = (rigsim_camera *)rs_desc_rows(t->desc, RIGSIM_TABLE_CAMERAS) + *index;
        camera->flags = is_flipped(t, frame) ? RIGSIM_CAMERA_FLIPPED : 0;
        if (*index > 0) {
            camera->centre_node = frame[0];
            camera->back_node = frame[1];
            camera->left_node = frame[2];
        }
    }
    ++*index;
}

static void add_orbit(truck_fields *in) {
    const truck_line *cinecam = in->truck->lists[KEY_CINECAM].first;
    uint32_t node = 0;
    if (rs_truck_is(in, rs_truck_field(in, ORBIT_MODE), "cinecam") && cinecam)
        add_camera(in->truck, in->line, RIGSIM_CAMERA_ORBIT, cinecam->row);
    else if (rs_truck_is(in, rs_truck_field(in, ORBIT_MODE), "node") && in->count > ORBIT_NODE &&
             rs_truck_nodes(in, ORBIT_NODE, 1, &node))
        add_camera(in->truck, in->line, RIGSIM_CAMERA_ORBIT, node);
}

static void extend_rail(truck_fields *in) {
    rigsim_camera **rail = in->context;
    uint32_t node = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &node))
        return;
    if (*rail)
        rs_truck_append(in->truck, &(*rail)->nodes, node);
    else
        *rail = add_camera(in->truck, in->line, RIGSIM_CAMERA_RAIL, node);
}

static uint32_t pixels_at(truck_fields *in, uint32_t index) {
    int32_t pixels = rs_truck_integer(in, index);
    return pixels > 0 ? (uint32_t)pixels : 0;
}

static void add_video_camera(truck_fields *in) {
    uint32_t nodes[3], position_node = 0, target_node = 0;
    int32_t role = rs_truck_integer(in, VIDEO_ROLE); // one below ours
    if (role < -1 || role >= RIGSIM_VIDEO_UNFLIPPED_MIRROR) {
        rs_truck_warn(in, rs_truck_field(in, VIDEO_ROLE), "bad-value",
                      "roles run from -1 to 2, so the line is skipped");
        return;
    }
    if (!rs_truck_nodes(in, FIELD_NODES, 3, nodes) ||
        !rs_truck_optional_node(in, VIDEO_POSITION_NODE, &position_node) ||
        !rs_truck_optional_node(in, VIDEO_TARGET_NODE, &target_node))
        return;
    rigsim_video_camera *camera = rs_truck_add_row(in, RIGSIM_TABLE_VIDEO_CAMERAS);
    camera->role = (uint32_t)(role + 1);
    memcpy(camera->nodes, nodes, sizeof nodes);
    camera->position_node = position_node;
    camera->target_node = target_node;
    rs_truck_placement(in, VIDEO_PLACEMENT, camera->offset, camera->rotation);
    camera->field_of_view = rs_truck_radians(in, VIDEO_FIELD_OF_VIEW);
    camera->width = pixels_at(in, VIDEO_WIDTH);
    camera->height = pixels_at(in, VIDEO_HEIGHT);
    camera->near_clip = rs_truck_real(in, VIDEO_NEAR_CLIP);
    camera->far_clip = rs_truck_real(in, VIDEO_FAR_CLIP);
    camera->material = rs_truck_field_text(in, VIDEO_MATERIAL);
    camera->name = rs_truck_asset(in, VIDEO_NAME);
}

void rs_truck_build_cameras(truck *t) {
    for (const truck_line *line = t->lists[KEY_CINECAM].first; line; line = line->next)
        add_camera(t, line, RIGSIM_CAMERA_SEAT, line->row);
    uint32_t frames = 0;
    rigsim_camera *rail = NULL;
    rs_truck_each(t, KEY_CAMERAS, read_frame, &frames);
    rs_truck_last(t, KEY_EXTCAMERA, add_orbit, NULL);
    rs_truck_each(t, KEY_CAMERARAIL, extend_rail, (void *)&rail);
    rs_truck_each(t, KEY_VIDEOCAMERA, add_video_camera, NULL);
}
