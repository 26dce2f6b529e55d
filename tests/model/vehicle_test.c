// Generated parts against closed forms, props and lamps, and the call that poses a model.
#include "../hardening/ledger.h"
#include "gallery.h"

#include <math.h>
#include <string.h>

// NOLINTBEGIN(bugprone-suspicious-missing-comma): files are pieced together from macros
#define PNG "\x89PNG\r\n\x1a\n and then the rest of it"
#define TEXTURED(name, pass)                                                                                 \
    "material " name " { technique { pass { " pass "\ntexture_unit { texture a.png\n} }"

// Its axle runs from 0, 0, 0 to 0, 0, 1.
#define WHEEL(section, line) CUBE section "\n" line "\nend\n"

static void move_node(uint32_t node, float x, float y, float z) {
    float at[400][3];
    CHECK_OK(rigsim_actor_read_positions(shown.world, shown.actor, NULL, at, 0, 400));
    at[node][0] = x, at[node][1] = y, at[node][2] = z;
    CHECK_OK(rigsim_actor_write_positions(shown.world, shown.actor, NULL, at, 0,
                                          rigsim_desc_count(rigsim_rig_desc(shown.rig), RIGSIM_TABLE_NODES)));
    pose();
}

static void set(uint32_t key, double value) {
    set_control(shown.world, shown.actor, key, 0, value);
    run_for(shown.world, 0.02);
    pose();
}

static float level_of(uint32_t piece) {
    return shown.placements[piece_at(piece).placement].level;
}

static void a_generated_tyre_is_round_and_faces_out(void) {
    SHOW("a.truck", WHEEL("meshwheels",
                          "2, 1.2, 1, 7, 0, 4, 9999, 0, 0, 1, 100, 1e5, 100, l, gone.mesh tracks/wheelband"));
    uint32_t tyre = piece_named("tyre", 0);
    for (uint32_t i = 0; i < mesh_of(tyre).index_count; i++) {
        rs_vec at = corner_of(tyre, i);
        float radius = hypotf(at.x, at.y);
        CHECK_THAT(fabsf(radius - 1.2f) < 1e-4 || fabsf(radius - 1.9f) < 1e-4 || fabsf(radius - 2) < 1e-4,
                   "%g", radius);
        if (i % 3 == 0 && radius > 1.95f)
            CHECK(rs_dot(rs_cross(rs_sub(corner_of(tyre, i + 1), at), rs_sub(corner_of(tyre, i + 2), at)),
                         rs_sub(at, (rs_vec){0, 0, 0.5f})) > 0);
    }
    rs_box rim = bounds_of(piece_named("rim", 0));
    CHECK_AT(rs_midpoint(rim.min, rim.max), 0, 0, 0.5f, 1e-4);
    CHECK_NEAR(rim.max.x, 1.2, 0.05);
    CHECK(volume_of(piece_named("rim", 1)) > 0);
}

static void a_pictured_wheel_is_a_closed_drum(void) {
    SHOW("a.truck", WHEEL("wheels", "2, 1, 32, 0, 4, 9999, 0, 0, 1, 100, 1e5, 100, face tracks/wheelband"),
         "a.material", TEXTURED("face", ""), "a.png", PNG);
    CHECK(count_named("wheel") == 2 && !count_named("rim"));
    double disc = 16 * 4 * sin(RS_PI / 16);
    CHECK_NEAR(area_of(piece_named("wheel", 0)), disc, 1e-3);
    CHECK_NEAR(volume_of(piece_named("tyre", 0)), 2 * disc / 3, 0.05);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t face = piece_named("wheel", side), last = mesh_of(face).index_count - 3;
        rs_vec at = corner_of(face, last);
        float facing =
            rs_cross(rs_sub(corner_of(face, last + 1), at), rs_sub(corner_of(face, last + 2), at)).z;
        CHECK(facing * (at.z - 0.5f) > 0);
    }
}

static void a_tyre_mesh_has_its_axle_along_z(void) {
    SHOW("a.truck",
         WHEEL("flexbodywheels", "2, 1, 1, 8, 0, 4, 9999, 0, 0, 1, 100, 1e5, 100, 1e5, 100, l, gone.mesh t"),
         "t.dae",
         "<COLLADA><asset><up_axis>Z_UP</up_axis></asset><geometry id='g'><mesh><source id='p'><float_array>"
         "-2 0 0.5  0 2 0.5  -2 0 -0.5</float_array></source><triangles><input semantic='POSITION' "
         "source='#p'/>"
         "<p>0 1 2</p></triangles></mesh></geometry><node name='t'><instance_geometry "
         "url='#g'/></node></COLLADA>");
    rigsim_wheel wheel;
    GET_ROW(rigsim_rig_desc(shown.rig), RIGSIM_TABLE_WHEELS, 0, wheel);
    rigsim_node_state first =
        node_of(shown.world, shown.actor, *rigsim_desc_indices(rigsim_rig_desc(shown.rig), &wheel.ring));
    CHECK_AT(corner_of(piece_named("t", 0), 0), (float)first.position[0], (float)first.position[1], 1, 1e-4);
    CHECK_EQUAL(count_named("tyre"), 0);
}

static void panels_have_backs_glass_and_a_glow_and_tear(void) {
    SHOW("a.truck",
         CUBE "globals\n100,0,m\nflares\n0,1,2,0,0,f\nsubmesh\ntexcoords\n0,0,0\n1,1,0\n2,0,1\ncab\n0,1,2,"
              "n\nbackmesh\nend\n",
         "a.material",
         TEXTURED("m", "scene_blend alpha_blend\nalpha_rejection greater 128") "\npass { scene_blend add\n"
                                                                               "texture_unit { texture a.png",
         "a.png", PNG);
    static const uint32_t BLENDINGS[] = {RIGSIM_BLENDING_CUT_OUT, RIGSIM_BLENDING_CUT_OUT,
                                         RIGSIM_BLENDING_MIX, RIGSIM_BLENDING_ADD};
    CHECK_EQUAL(count_named("panels"), 4);
    for (uint32_t i = 0; i < 4; i++) {
        CHECK_EQUAL(material_of(i).blending, BLENDINGS[i]);
        CHECK_AT(corner_of(i, i == 1 ? 2 : 1), 1, 0, 0, 1e-5);
    }
    CHECK(material_of(1).colour[0] == 0 && level_of(3) == 0 && piece_at(3).level == 0);
    move_node(1, 1.9f, 0, 0);
    CHECK_NEAR(area_of(0), 0.95, 1e-4);
    move_node(1, 2.1f, 0, 0);
    CHECK_NEAR(area_of(0), 0, 0);
    set(RIGSIM_CONTROL_LOW_BEAMS, 1);
    CHECK(level_of(3) == 1 && level_of(piece_named("lamp", 0)) == 1);
}

static void a_bound_material_lights_with_its_flare(void) {
    SHOW("a.truck",
         CUBE "globals\n100,0,m\nflares\n0,1,2,0,0,f\nmaterialflarebindings\n0, m\n"
              "submesh\ntexcoords\n0,0,0\n1,1,0\n2,0,1\ncab\n0,1,2,n\nend\n",
         "a.material", "material m { technique { pass { texture_unit { anim_texture off.png on.png 0",
         "off.png", PNG, "on.png", PNG);
    CHECK(!strcmp(texture_name(material_of(0).texture), "off.png") && level_of(1) == 0);
    set(RIGSIM_CONTROL_LOW_BEAMS, 1);
    CHECK(!strcmp(texture_name(material_of(1).texture), "on.png") && level_of(1) == 1);
}

static void a_rod_has_its_diameter_until_it_breaks(void) {
    SHOW("a.truck", CUBE "enable_advanced_deformation\nset_beam_defaults 1e6, 100, 1e4, 1000, 0.2, "
                         "tracks/beam, 0\nbeams\n0, 7\nend\n");
    CHECK_EQUAL(shown.info.piece_count, 1);
    CHECK_NEAR(area_of(0), 6 * 0.1 * sqrt(3), 1e-4);
    CHECK(volume_of(0) > 0);
    move_node(7, 1.01f, 1.01f, 1.01f);
    run_for(shown.world, 0.01);
    pose();
    CHECK_NEAR(area_of(0), 0, 0);
}

static void a_wing_is_closed_and_its_surface_follows_the_stick(void) {
    SHOW("a.truck", CUBE "fixes\n0\n1\n2\n3\n4\n5\n6\n7\n"
                         "wings\n4,0,6,2,5,1,7,3, 0,0,0,0,0,0,0,0, e, 0.75, -30, 30, NACA0009.afl\nend\n");
    // The section's area, by trapezia.
    CHECK_NEAR(volume_of(0), 0.03 * 0.2 + 0.07 * 0.6 + 0.15 * 0.9 + 0.25 + 0.25 * 0.75 + 0.25 * 0.25, 1e-4);
    set_control(shown.world, shown.actor, RIGSIM_CONTROL_ELEVATOR, 0, 1);
    run_for(shown.world, 2);
    pose();
    double deflection = signal_of(shown.world, shown.actor, RIGSIM_SIGNAL_WING_DEFLECTION, 0);
    CHECK(fabs(deflection) > 0.4);
    rs_vec edge = {0, 0, 0};
    for (uint32_t i = 0; i < mesh_of(0).index_count; i++)
        edge = corner_of(0, i).x > edge.x ? corner_of(0, i) : edge;
    CHECK_AT(edge, 0.75f + 0.25f * (float)cos(deflection), 0.5f + 0.25f * (float)sin(deflection), edge.z,
             1e-4);
}

// The frame has X to the left and Y to the back. The mesh's corners are at 1 along its x, y and z, times 2.
#define PROP(rest)                                                                                           \
    "c/car.jbeam",                                                                                           \
        "{\"car\":{\"slotType\":\"main\",\"nodes\":[[\"id\",\"posX\",\"posY\",\"posZ\"]{\"fixed\":true}"     \
        "[\"a\",0,0,0][\"b\",2,0,0][\"c\",0,4,0][\"d\",0,0,1]]\"input\":{\"steeringWheelLock\":200}"         \
        "\"beams\":[[\"id1:\",\"id2:\"]]\"hydros\":[[\"id1:\",\"id2:\"][\"a\",\"d\",{\"factor\":0.1}]]"      \
        "\"props\":[[\"func\",\"mesh\",\"idRef:\",\"idX:\",\"idY:\"]" rest "]}}",                            \
        "c/a.dae",                                                                                           \
        "<COLLADA><asset><up_axis>Z_UP</up_axis></asset><geometry id='g'><mesh><source id='p'><float_array>" \
        "1 0 0 0 1 0 0 0 1</float_array></source><triangles><input semantic='POSITION' source='#p'/>"        \
        "<p>0 1 2</p></triangles></mesh></geometry><node name='m'><translate>10 20 30</translate>"           \
        "<rotate>1 2 3 40</rotate><scale>2 2 2</scale><instance_geometry url='#g'/></node></COLLADA>"
#define ROW(func, mesh, keys) "[\"" func "\",\"" mesh "\",\"a\",\"b\",\"c\",{" keys "}]"

// In the file's axes.
static rs_vec prop_corner(uint32_t corner) {
    rs_vec at = corner_of(piece_named("m", 0), corner);
    return (rs_vec){at.z, at.x, at.y};
}

// Unturned, the mesh's x, y and z are the file's x, -z and y.
static void a_prop_pivots_at_its_origin_in_the_scene(void) {
    SHOW(PROP(ROW("", "m", "")));
    CHECK_AT(prop_corner(1), 10, 20, 28, 1e-4);
    SHOW(PROP(ROW("", "m", "baseRotation:{x:90,y:90,z:90}")));
    CHECK_AT(prop_corner(0), 10, 20, 28, 1e-4); // x stays, turns to y, and stays
    CHECK_AT(prop_corner(1), 8, 20, 30, 1e-4);  // y turns to z, stays, and turns back to -x
    SHOW(PROP(ROW("", "m", "baseTranslationGlobalRigid:{x:1,y:2,z:3},baseRotationGlobal:{x:90,z:90}")));
    CHECK_AT(prop_corner(0), 1, 2, 5, 1e-4); // x turns back to -y, and back again to z
    SHOW(PROP(ROW("", "m", "baseTranslation:{x:0.5},translationGlobal:{z:1},offset:3")));
    CHECK_AT(prop_corner(0), 3, 0, 3, 1e-4);
}

static void a_prop_follows_its_channel_within_its_limits(void) {
    SHOW(PROP(ROW("steering", "m", "baseTranslation:{},rotation:{z:1},min:-70,max:1000,offset:10")));
    set_control(shown.world, shown.actor, RIGSIM_CONTROL_STEERING_MODE, 0, RIGSIM_STEERING_ANALOGUE);
    for (int side = -1; side <= 1; side += 2) {
        set_control(shown.world, shown.actor, RIGSIM_CONTROL_STEER, 0, 0.5 * side);
        run_for(shown.world, 3);
        pose();
        double angle = (side < 0 ? 110 : -60) * RS_RADIANS_PER_DEGREE;
        CHECK_AT(prop_corner(0), 2 * (float)cos(angle), 0, -2 * (float)sin(angle), 0.02);
    }
    SHOW(PROP(ROW("lowhighbeam", "m", "baseTranslation:{},rotation:{x:90,y:90,z:90}")));
    set(RIGSIM_CONTROL_HIGH_BEAMS, 1);
    CHECK_AT(prop_corner(0), 0, 0, -2, 1e-4);
    CHECK_AT(prop_corner(1), 2, 0, 0, 1e-4); // y turns to z, stays, and turns on to x
}

static void a_spotlight_is_a_flare(void) {
    SHOW(PROP(ROW("lowbeam", "SPOTLIGHT",
                  "baseTranslation:{x:0.5,z:-3},baseRotation:{x:90},lightRange:50,"
                  "lightColor:{r:255,g:51,b:0}") ROW("signal_L", "POINTLIGHT", "")));
    const rigsim_desc *desc = rigsim_rig_desc(shown.rig);
    rigsim_flare spot, point;
    GET_ROW(desc, RIGSIM_TABLE_FLARES, 0, spot);
    GET_ROW(desc, RIGSIM_TABLE_FLARES, 1, point);
    CHECK(!rigsim_desc_count(desc, RIGSIM_TABLE_PROPS) && !rigsim_report_count(shown.report));
    CHECK(spot.range == 50 && spot.brightness == 1 && spot.colour[1] == 0.2f && point.range == 10);
    CHECK_NEAR(spot.outer_angle, RS_PI / 4, 1e-6);
    CHECK(point.lamp == RIGSIM_LAMP_LEFT_INDICATOR && point.blink_time > 0 &&
          point.flags == RIGSIM_FLARE_ALL_ROUND);
    set(RIGSIM_CONTROL_LOW_BEAMS, 1);
    const rigsim_placement *lamp = &shown.placements[piece_at(piece_named("lamp", 0)).placement];
    CHECK_NEAR(lamp->level, 1, 0);
    CHECK_AT(((rs_vec){lamp->matrix[3], lamp->matrix[7], lamp->matrix[11]}), 0, 3, 1, 1e-5);
    CHECK_AT(((rs_vec){-lamp->matrix[1], -lamp->matrix[5], -lamp->matrix[9]}), 1, 0, 0, 1e-5); // backwards
}

static void the_samples_lack_nothing_and_only_move_when_they_are_moved(void) {
    static const char *const SAMPLES[] = {"examples/rigs/runabout.truck",     "examples/rigs/sprig",
                                          "examples/rigs/aeroplane.airplane", "examples/rigs/boat.boat",
                                          "examples/rigs/hauler.truck",       "examples/rigs/skimmer.cs"};
    for (size_t n = 0; n < sizeof SAMPLES / sizeof *SAMPLES; n++) {
        show_path(source_path(SAMPLES[n]));
        CHECK(shown.info.piece_count && !rigsim_report_count(shown.report));
        rs_vec before = corner_of(0, 0);
        rigsim_spawn_options far;
        rigsim_spawn_options_init(&far, sizeof far);
        far.flags = RIGSIM_SPAWN_EXACT, far.position[0] = 1e6, far.rotation[1] = far.rotation[3] = 1;
        CHECK_OK(rigsim_actor_teleport(shown.world, shown.actor, &far));
        CHECK_OK(rigsim_actor_read_model(
            shown.world, shown.actor, shown.model, (const double[12]){1, 0, 0, -1e6, 0, 2, 0, 0, 0, 0, 1, 0},
            shown.placements, sizeof *shown.placements, shown.info.placement_count, shown.vertices,
            shown.info.bending_count));
        CHECK_AT(corner_of(0, 0), before.z, 2 * before.y, -before.x, 1e-3);
        for (uint32_t piece = 0; piece < shown.info.piece_count; piece++)
            for (uint32_t i = mesh_of(piece).first_vertex, end = i + mesh_of(piece).vertex_count; i < end;
                 i++)
                CHECK(rs_distance(rs_vec_of(shown.vertices[i].position),
                                  rs_vec_of(shown.info.vertices[i].position)) < 1e-3);
    }
}

static void a_body_dents_with_its_nodes(void) {
    show_path(source_path("examples/rigs/runabout.truck"));
    rs_vec corner = rs_vec_of_doubles(node_of(shown.world, shown.actor, 40).position); // of the roof
    uint32_t paint = piece_named("runabout.mesh", 0), nearest = 0, farthest = 0;
    for (uint32_t i = 0; i < mesh_of(paint).index_count; i++) {
        float distance = rs_distance(corner_of(paint, i), corner);
        nearest = distance < rs_distance(corner_of(paint, nearest), corner) ? i : nearest;
        farthest = distance > rs_distance(corner_of(paint, farthest), corner) ? i : farthest;
    }
    rs_vec dented = corner_of(paint, nearest), spared = corner_of(paint, farthest);
    move_node(40, corner.x, corner.y - 0.3f, corner.z);
    // It lies on the windscreen's triangle, where that node has a weight of 0.86.
    CHECK_AT(corner_of(paint, nearest), dented.x, dented.y - 0.86f * 0.3f, dented.z, 0.01);
    CHECK_AT(corner_of(paint, farthest), spared.x, spared.y, spared.z, 1e-4);
}

// The farthest that anything is drawn into a wall, which it meets at 20 m/s, turned by `yaw`.
static double depth_in_wall(const char *path, double yaw) {
    show_path(source_path(path));
    rigsim_world_destroy(shown.world);
    shown.world = new_world(GRAVITY, 0);
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    start.flags = RIGSIM_SPAWN_ON_GROUND, start.velocity[0] = -20, start.rotation[1] = tan(yaw / 2);
    CHECK_OK(rigsim_actor_spawn(shown.world, shown.rig, &start, &shown.actor));
    double face = state_of(shown.world, shown.actor).bounds_min[0] - 0.2, deepest = -1;
    rigsim_collider_options wall;
    rigsim_collider_options_init(&wall, sizeof wall);
    wall.shape = RIGSIM_SHAPE_BOX, wall.position[0] = face - 5;
    wall.half_extents[0] = wall.half_extents[1] = wall.half_extents[2] = 5;
    rigsim_collider collider;
    CHECK_OK(rigsim_collider_add(shown.world, &wall, &collider));
    for (int frame = 0; frame < 15; frame++) {
        run_for(shown.world, 0.02);
        pose();
        for (uint32_t i = 0; i < shown.info.piece_count; i++)
            if (shown.placements[piece_at(i).placement].level > 0)
                deepest = fmax(deepest, face - bounds_of(i).min.x);
    }
    CHECK(signal_of(shown.world, shown.actor, RIGSIM_SIGNAL_DAMAGE, RIGSIM_ZONE_FRONT) > 0.5);
    return deepest;
}

// At rest, the runabout's bumper stands 6 cm proud of its nodes, and the sprig's 9 cm. A slanting blow
// reaches their front wings, which have neither nodes nor triangles and stand 20 and 30 cm proud.
static void a_crushed_body_stays_out_of_the_wall(void) {
    CHECK_NEAR(depth_in_wall("examples/rigs/runabout.truck", 0), 0, 0.12);
    CHECK_NEAR(depth_in_wall("examples/rigs/runabout.truck", 0.4), 0, 0.2);
    CHECK_NEAR(depth_in_wall("examples/rigs/sprig", 0), 0, 0.2);
    CHECK_NEAR(depth_in_wall("examples/rigs/sprig", 0.4), 0, 0.3);
}

static void posing_checks_its_arguments(void) {
    SHOW("a.truck", CUBE "beams\n0,7\n");
    rigsim_actor other = place(shown.world, parse_desc(CUBE), 5, 0, 0);
    rigsim_placement placed[2];
#define POSE(actor, size, placements, vertex_count)                                                          \
    rigsim_actor_read_model(shown.world, actor, shown.model, NULL, placed, size, placements, shown.vertices, \
                            vertex_count)
    CHECK_EQUAL(POSE(other, sizeof *placed, 2, 999), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(POSE(shown.actor, 4, 2, 999), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(POSE(shown.actor, sizeof *placed, 0, 999), RIGSIM_ERROR_CAPACITY);
    CHECK_EQUAL(POSE(shown.actor, sizeof *placed, 2, shown.info.bending_count - 1), RIGSIM_ERROR_CAPACITY);
    CHECK_EQUAL(POSE(0, sizeof *placed, 2, 999), RIGSIM_ERROR_STALE_HANDLE);
    CHECK_EQUAL(rigsim_model_get(shown.model, RIGSIM_MODEL_PIECES + 1, 0, placed, 4), RIGSIM_ERROR_ARGUMENT);
}

static void any_allocation_may_fail(void) {
    static const char *const FILES[] = {PROP(ROW("", "m", "")), "c/materials.cs",
                                        "new Material(a) { mapTo = \"\"; };", NULL};
    static const char *const TRUCK[] = {
        "a.truck",
        CUBE "globals\n1,0,m\nbeams\n0,7\nprops\n0,1,2,0,0,0,0,0,0,dashboard.mesh\n"
             "wheels\n2,1,4,0,4,9999,0,0,1,100,1e5,100,x y\nwings\n4,0,6,2,5,1,7,3,0,0,0,0,0,0,0,0\n",
        "a.material",
        TEXTURED("m", ""),
        "a.png",
        PNG,
        NULL};
    for (int kind = 0; kind < 2; kind++) {
        const char *const *files = kind ? FILES : TRUCK;
        show_files(files);
        rigsim_load_options options = options_for(files);
        for (ledger book = {.refused = true}; book.refused;) {
            book = (ledger){.refuse_at = book.refuse_at + 1};
            options.allocator = ledger_allocator(&book);
            rigsim_model *model = NULL;
            rigsim_report *report = NULL;
            rigsim_status status = rigsim_model_load(shown.rig, files[0], &options, &model, &report);
            CHECK_EQUAL(status, book.refused ? RIGSIM_ERROR_MEMORY : RIGSIM_OK);
            rigsim_model_destroy(model);
            rigsim_report_destroy(report);
            CHECK_EQUAL(book.blocks, 0);
        }
    }
}

// NOLINTEND(bugprone-suspicious-missing-comma)

TEST_MAIN(CASE(a_generated_tyre_is_round_and_faces_out), CASE(a_pictured_wheel_is_a_closed_drum),
          CASE(a_tyre_mesh_has_its_axle_along_z), CASE(panels_have_backs_glass_and_a_glow_and_tear),
          CASE(a_bound_material_lights_with_its_flare), CASE(a_rod_has_its_diameter_until_it_breaks),
          CASE(a_wing_is_closed_and_its_surface_follows_the_stick),
          CASE(a_prop_pivots_at_its_origin_in_the_scene), CASE(a_prop_follows_its_channel_within_its_limits),
          CASE(a_spotlight_is_a_flare), CASE(the_samples_lack_nothing_and_only_move_when_they_are_moved),
          CASE(a_body_dents_with_its_nodes), CASE(a_crushed_body_stays_out_of_the_wall),
          CASE(posing_checks_its_arguments), CASE(any_allocation_may_fail))
