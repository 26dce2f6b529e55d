// What reaches the host to draw and play.
#include "parsed.h"

#include "base/maths.h"

static void props_have_roles_and_animations(void) {
    parse(every_keyword());
    const rigsim_prop *prop = ROW(prop, PROPS, 0);
    CHECK(prop->role == RIGSIM_PROP_DASHBOARD && prop->wheel_offset[0] == 0.67f && prop->view == 0);
    CHECK(prop->nodes[2] == 10 && prop->offset[1] == 0.25f && text_is(prop->mesh, "dashboard-rh.mesh"));
    CHECK_CLOSE(prop->rotation[2], RS_PI);
    const rigsim_prop_animation *turn = ROW(prop_animation, PROP_ANIMATIONS, 0);
    CHECK_CLOSE(turn->gain, RS_PI / 2);
    CHECK(turn->channel == 1 && turn->terms.count == 1);
    CHECK_EQUAL(ROW(term, PROP_TERMS, *rigsim_desc_indices(parsed, &turn->terms))->key,
                RIGSIM_SIGNAL_STEERING);

    parse(FOUR_NODES "props\n0,1,2,0,0,0,0,0,0,myseat\n0,1,2,1,0,0,0,0,0,beacon.mesh glow 0,0,1\n"
                     "add_animation 0.001, -2, 0, source: event, mode: x-offset | z-rotation, autoanimate, "
                     "noflip, event: HORN\n");
    CHECK(ROW(prop, PROPS, 0)->role == RIGSIM_PROP_PLAIN && ROW(prop, PROPS, 1)->light_colour[2] == 1 &&
          is_quiet());
    const rigsim_prop_animation *slide = ROW(prop_animation, PROP_ANIMATIONS, 1);
    CHECK(slide->prop == 1 && slide->channel == 3 && slide->min == -1 && slide->max == 10 &&
          text_is(slide->input, "HORN"));
    CHECK_EQUAL(slide->flags, RIGSIM_ANIMATION_CONTINUOUS | RIGSIM_ANIMATION_STOPS);
    CHECK_CLOSE(slide->gain, 2);
}

static void flexbodies_list_their_nodes(void) {
    parse(every_keyword());
    CHECK(indices_are(ROW(flexbody, FLEXBODIES, 0)->followed, "0 1 2 3 8"));
    CHECK(ROW(flexbody, FLEXBODIES, 0)->view == RIGSIM_VIEW_OUTSIDE && COUNT(VERTEX_BINDINGS) == 2);
    const rigsim_vertex_binding *binding = ROW(vertex_binding, VERTEX_BINDINGS, 0);
    CHECK(binding->first_vertex == 5 && binding->last_vertex == 9 && binding->nodes[1] == 4);
    parse(FOUR_NODES
          "flexbodies\n0,1,2,0,0,0,0,0,0,m\ndisable_flexbody_shadow\nforset2 - 2000000000, 3-1, 1,\n");
    CHECK(indices_are(ROW(flexbody, FLEXBODIES, 0)->followed, "2 3 1 0") && is_quiet());
}

static void flares_settle_their_defaults(void) {
    parse(every_keyword());
    const rigsim_flare *indicator = ROW(flare, FLARES, 0), *custom = ROW(flare, FLARES, 1),
                       *fading = ROW(flare, FLARES, 2);
    CHECK(indicator->lamp == RIGSIM_LAMP_LEFT_INDICATOR && indicator->blink_time == 0.5f &&
          indicator->size == 0.5f);
    CHECK(custom->lamp == RIGSIM_LAMP_SWITCH && custom->number == 3 && custom->blink_time == 0.25f);
    CHECK(custom->size == 0.75f && custom->stand_off == 0.2f && text_is(custom->material, "test/flare"));
    CHECK(custom->flags == (RIGSIM_FLARE_ALL_ROUND | RIGSIM_FLARE_NOT_IMPORTED) && indicator->flags == 0);
    CHECK(fading->lamp == RIGSIM_LAMP_BRAKE && fading->fall_time == 2 &&
          numbers_are(fading->rise_curve, "0 1"));
    CHECK(ROW(flare_material, FLARE_MATERIALS, 0)->flare == 2 && custom->fall_time == 0);
}

static void only_textured_triangles_are_panels(void) {
    parse(every_keyword());
    const rigsim_panel *panel = ROW(panel, PANELS, 0);
    CHECK(COUNT(PANELS) == 1 && panel->nodes[1] == 9 && panel->texture[2] == 1 && panel->texture[5] == 1);
    CHECK(panel->flags == RIGSIM_PANEL_BACKED && text_is(panel->material, "test/body"));
    const rigsim_material *glass = ROW(material, MATERIALS, 0);
    CHECK(glass->flags == (RIGSIM_MATERIAL_TRANSPARENT | RIGSIM_MATERIAL_TWO_SIDED));
    CHECK(!glass->damaged && text_is(glass->specular, "shine.png"));
    CHECK(text_is(ROW(wheel_look, WHEEL_LOOKS, 1)->tread_material, "test/tread"));
    CHECK(ROW(wheel_look, WHEEL_LOOKS, 2)->flags == RIGSIM_WHEEL_LOOK_RIGHT);
    CHECK(text_is(ROW(wheel_look, WHEEL_LOOKS, 4)->tyre_mesh, "tyre.mesh") &&
          ROW(wheel_look, WHEEL_LOOKS, 4)->wheel == 4);
}

static void cameras_sounds_and_emitters_arrive(void) {
    parse(every_keyword());
    CHECK(indices_are(ROW(camera, CAMERAS, 0)->nodes, "12") && ROW(camera, CAMERAS, 0)->flags == 0);
    CHECK(ROW(camera, CAMERAS, 1)->kind == RIGSIM_CAMERA_ORBIT &&
          indices_are(ROW(camera, CAMERAS, 2)->nodes, "8 9"));
    const rigsim_video_camera *video = ROW(video_camera, VIDEO_CAMERAS, 0);
    CHECK(video->role == RIGSIM_VIDEO_TRACKING && video->position_node == RIGSIM_NONE &&
          video->target_node == 9);
    CHECK(video->height == 128 && text_is(video->material, "test/screen"));
    CHECK(ROW(sound, SOUNDS, 1)->view == RIGSIM_VIEW_OUTSIDE &&
          text_is(ROW(sound, SOUNDS, 0)->name, "test/hum"));
    CHECK(ROW(emitter, EMITTERS, 0)->node == 2 && ROW(emitter, EMITTERS, 0)->back_node == 3);
    CHECK(!ROW(emitter, EMITTERS, 1)->effect && text_is(ROW(emitter, EMITTERS, 2)->effect, "test/spray"));
}

static bool has_property(const char *key, const char *value) {
    for (uint32_t i = 0; i < COUNT(PROPERTIES); i++)
        if (text_is(ROW(property, PROPERTIES, i)->key, key) &&
            text_is(ROW(property, PROPERTIES, i)->value, value))
            return true;
    return false;
}

static void facts_are_keys_and_values(void) {
    parse(every_keyword());
    CHECK(has_property("author", "Some Body") && has_property("author_email", "some_body@example.org"));
    CHECK(has_property("category", "107") && has_property("description", "Second-line"));
    CHECK(has_property("gui.speedoMax", "200") && has_property("gauge.hatch", "bool") &&
          has_property("hidden", "1"));
}

TEST_MAIN(CASE(props_have_roles_and_animations), CASE(flexbodies_list_their_nodes),
          CASE(flares_settle_their_defaults), CASE(only_textured_triangles_are_panels),
          CASE(cameras_sounds_and_emitters_arrive), CASE(facts_are_keys_and_values))
