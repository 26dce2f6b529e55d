// A map's settings, heights, land use and ground models.
#include "shelf.h"

#include <stdlib.h>
#include <string.h>

#define PI 3.141592653589793

// Three rows of three samples: all 0 but (1, 0), which is at full height, and (2, 2), at a fifth of it.
static const char RAW_16[18] = {[2] = '\xff', [3] = '\xff', [16] = 0x33, [17] = 0x33};
#define GRID "WorldSizeX=20\nWorldSizeZ=20\nWorldSizeY=10\nPageSize=3\nHeightmap.0.0.raw.size=3\n"
#define FLAT "[General]\nGeometryConfig = map.otc\n"

static void shelve_isle(void) {
    // Red, green; blue, and a colour that is not listed.
    static const uint8_t USES[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 255, 0, 1};
    clear_shelf();
    shelve("isle.terrn2", "; remark\r\n[General]\r\nName = Isle #2\r\nGeometryConfig = ISLE.OTC\r\n"
                          "Water=1\r\nWaterLine : 1.5\r\nWaterBottomLine\t-4\r\nGravity = -3.7\r\n"
                          "StartPosition = 10, 2 5\r\nStartRotation=60\r\nTractionMap=use.cfg\r\n"
                          "[Teleport]\r\nTelepoint1/Name=Quay\r\nTelepoint1/Position=1, 2, 3\r\n"
                          "Telepoint3/Position=0 0 0\r\n");
    shelve("isle.otc", GRID);
    shelve("Isle-page-0-0.otc",
           "isle.raw\n2\n; layers\n20, a.dds, n.dds\n4, b.dds , n.dds, mask.png, B, 0.5\n");
    shelve_bytes("heights/isle.RAW", RAW_16, sizeof RAW_16);
    shelve("use.cfg", "[config]\ntexture = use.psd\nfrictionconfig = Models.cfg\ndefaultuse = snow\n"
                      "[use-map]\n0xffff0000 = bog\n0xFF00FF00 = Ice\n0xff0000ff = lava\n");
    shelve_png("use.png", 2, 2, 3, USES);
    shelve("models.cfg", "[bog]\nbase = grass\n[ice]\nstrength = 3\n");
}

static void reads_settings_and_finds_files_in_any_case(void) {
    shelve_isle();
    rigsim_terrain *terrain = load_shelved("isle.terrn2");
    rigsim_terrain_info info = terrain_info(terrain);
    CHECK(!strcmp(info.name, "Isle #2") && !strcmp(info.path, "isle.terrn2"));
    CHECK(info.has_water && info.water_level == 1.5 && info.outside_height == -4 && info.gravity == -3.7);
    CHECK(info.start[0] == 10 && info.start[1] == 5 && info.start[2] == 5);
    CHECK_NEAR(info.start_heading, 2 * PI / 3, 1e-9);
    CHECK(info.samples == 3 && info.spacing == 10 && info.heights[1] == 10 && info.heights[8] == 2);
    CHECK(info.surface_file_count == 1 && !strcmp(info.surface_files[0], "models.cfg"));
    MAP_ITEM(rigsim_map_place, quay, terrain, RIGSIM_MAP_PLACES, 0);
    CHECK(!strcmp(quay.name, "Quay") && quay.position[2] == 3 &&
          rigsim_map_count(terrain, RIGSIM_MAP_PLACES) == 1);
    MAP_ITEM(rigsim_map_layer, layer, terrain, RIGSIM_MAP_LAYERS, 1);
    CHECK(layer.size == 4 && layer.channel == 2 && layer.strength == 0.5);
    CHECK(!strcmp(layer.texture, "b.dds") && !strcmp(layer.mask, "mask.png"));
    check_said("unknown-surface", "use.cfg", 8);
    CHECK_EQUAL(rigsim_report_count(shelf_report), 1);
    rigsim_terrain_destroy(terrain);
}

static rigsim_terrain_info info_with(const char *path, const char *text) {
    shelve(path, text);
    rigsim_terrain *terrain = load_shelved(path);
    rigsim_terrain_info info = terrain_info(terrain);
    rigsim_terrain_destroy(terrain);
    return info;
}

static void reads_settings_as_people_type_them(void) {
    clear_shelf();
    rigsim_terrain_info info = info_with(
        "map.terrn2", "[general]\ngeometryconfig = \"map.otc\" ; flat\ngravity = -3,71\nWater = \"1\"\n"
                      "Waterline = 1,234.5 # m\nStartPosition = 1,5; 0; \xe2\x88\x92"
                      "2,25\n");
    CHECK(info.gravity == -3.71 && info.has_water && info.water_level == 1234.5);
    CHECK(info.start[0] == 1.5 && info.start[2] == -2.25 && !rigsim_report_count(shelf_report));

    info =
        info_with("map.terrn2", "StartRotation = 5\n" FLAT "gravity = -1\nGravity = -2\nWaterLine = 1,250\n"
                                "Water = perhaps\nWaterBottomLine -3\n");
    CHECK(info.gravity == -2 && info.water_level == 0);
    check_said("misplaced-key", "map.terrn2", 1);
    check_said("duplicate-key", "map.terrn2", 4);
    for (uint32_t line = 6; line <= 8; line++)
        check_said("bad-value", "map.terrn2", line);
}

static void the_start_faces_as_in_the_game(void) {
    clear_shelf();
    CHECK_NEAR(info_with("map.terrn2", FLAT "StartRotation = 0\n").start_heading, PI, 1e-9);
    CHECK_NEAR(info_with("map.terrn2", FLAT "StartRotation = 90\n").start_heading, PI / 2, 1e-9);
    CHECK_NEAR(info_with("map.terrn2", FLAT).start_heading, 0, 0);
    shelve("map.tobj", "1, 2, 3, 0, 0, 0, load crate.load\n");
    CHECK_NEAR(info_with("map.terrn2", FLAT "[Objects]\nmap.tobj=\n").start_heading, PI, 1e-9);
}

static double sample_with(const char *geometry, uint32_t index) {
    shelve("isle.otc", geometry);
    rigsim_terrain *terrain = load_shelved("isle.otc");
    double height = terrain_info(terrain).heights[index];
    rigsim_terrain_destroy(terrain);
    return height;
}

static void flips_resamples_and_reads_single_bytes(void) {
    shelve_isle();
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.flipX=1", 7), 10, 0);
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.flipY=true", 6), 2, 0);
    CHECK_NEAR(sample_with("PageSize=5\n" GRID, 6), 2.5, 0);
    CHECK_NEAR(sample_with("PageSize=5\n" GRID, 24), 2, 0);
    CHECK_NEAR(sample_with(GRID "PageFileFormat=isle-page-{X}-{Z}.otc", 1), 10, 0);
    shelve_bytes("heights/isle.RAW", RAW_16, 9);
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.raw.bpp=1", 3), 10, 0);
}

static void an_image_of_any_shape_gives_heights_by_its_red(void) {
    shelve_isle();
    shelve("Isle-page-0-0.otc", "isle.png\n");
    shelve_png("isle.png", 2, 1, 3, (uint8_t[]){51, 9, 9, 255, 9, 9});
    CHECK_NEAR(sample_with(GRID, 3), 2, 1e-6);
    CHECK_NEAR(sample_with(GRID, 7), 6, 1e-6);
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.flipY=1", 0), 10, 1e-6);
}

static void the_largest_heightmap_loads(void) {
    size_t size = (size_t)2 * RIGSIM_MAX_TERRAIN_SAMPLES * RIGSIM_MAX_TERRAIN_SAMPLES;
    char *raw = calloc(size, 1);
    CHECK(raw);
    raw[size - 1] = raw[size - 2] = '\xff';
    shelve_isle();
    shelve_bytes("heights/isle.RAW", raw, size);
    CHECK_NEAR(sample_with("Heightmap.0.0.raw.size=8193\n" GRID, 8), 10, 0);
    free(raw);
}

static rigsim_world *world_of_isle(void) {
    rigsim_terrain *terrain = load_shelved("isle.terrn2");
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_world_add_terrain(world, terrain, RIGSIM_SURFACE_SAND, NULL));
    rigsim_terrain_destroy(terrain);
    return world;
}

static void diagonals_alternate_and_there_is_ground_all_round(void) {
    shelve_isle();
    rigsim_world *world = world_of_isle();
    CHECK_NEAR(top_at(world, 5, 5), 0, 1e-3);
    CHECK_NEAR(top_at(world, 15, 5), 5, 1e-3);
    CHECK_NEAR(top_at(world, 15, 15), 0, 1e-3);
    const double places[] = {-5000, -1, 7, 21, 5000};
    for (int i = 0; i < 25; i++) {
        if (places[i % 5] != 7 || places[i / 5] != 7)
            CHECK_NEAR(top_at(world, places[i % 5], places[i / 5]), -4, 1e-3);
    }
    rigsim_world_destroy(world);
}

static void an_oblong_map_is_a_square_about_its_centre(void) {
    shelve_isle();
    shelve("isle.otc", "WorldSizeZ=10\n" GRID);
    rigsim_world *world = world_of_isle();
    CHECK_NEAR(top_at(world, 10, -4), 9, 1e-3);
    rigsim_world_destroy(world);
}

static void flat_ground_has_no_border(void) {
    static const char *const PAGES[] = {"", " \r\n", "\n1\n20, a.dds\n"};
    for (int i = 0; i < 4; i++) {
        shelve_isle();
        shelve(i < 3 ? "Isle-page-0-0.otc" : "isle.otc",
               i < 3 ? PAGES[i] : "Flat=1\nPageFileFormat=none.otc");
        rigsim_world *world = world_of_isle();
        CHECK_NEAR(top_at(world, -9000, 9000), 0, 1e-3);
        CHECK_NEAR(top_at(world, 10, 1), 0, 1e-3);
        rigsim_world_destroy(world);
    }
}

static rigsim_surface surface_named(const rigsim_world *world, const char *name) {
    uint32_t number;
    rigsim_surface surface;
    CHECK_OK(rigsim_surface_find(world, name, &number));
    CHECK_OK(rigsim_surface_get(world, number, &surface, sizeof surface, NULL));
    return surface;
}

static void land_use_gives_each_cell_its_surface(void) {
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        shelve_isle();
        shelve("isle.otc", is_flat ? GRID "Flat=1" : GRID);
        rigsim_world *world = world_of_isle();
        CHECK(surface_is(world, 9, 9, "bog") && surface_is(world, 11, 9, "ice"));
        CHECK(surface_is(world, 9, 11, "sand") && surface_is(world, 11, 11, "sand") &&
              surface_is(world, -1, 5, "snow"));
        CHECK(surface_named(world, "bog").sliding_friction == 0.55f &&
              surface_named(world, "ice").strength == 1);
        rigsim_world_destroy(world);
    }
}

static void one_call_sets_a_world_up(void) {
    shelve_isle();
    rigsim_terrain *terrain = load_shelved("isle.terrn2");
    rigsim_world *world = world_with(terrain);
    rigsim_terrain_destroy(terrain);
    CHECK_NEAR(top_at(world, -50, 5), -4, 1e-3); // so the default plane has gone
    CHECK(surface_is(world, 11, 11, "gravel") && surface_named(world, "ice").strength == 3);
    rigsim_water_sample water;
    CHECK_OK(rigsim_world_sample_water(world, (double[]){0, 0, 0}, &water, sizeof water));
    CHECK_NEAR(water.height, 1.5, 1e-6);
    rigsim_desc *desc = new_desc();
    add_block(desc, 1, 1, 1, 100);
    rigsim_actor block = place(world, desc, 0, 100, 0);
    run_for(world, 1);
    CHECK_NEAR(state_of(world, block).velocity[1], -3.7, 0.01);

    terrain = load_shelved("map.terrn2");
    CHECK_OK(rigsim_world_use_terrain(world, terrain, NULL, NULL));
    CHECK_EQUAL(rigsim_world_sample_water(world, (double[]){0, 0, 0}, &water, sizeof water),
                RIGSIM_ERROR_NOT_FOUND);
    rigsim_terrain_destroy(terrain);
    rigsim_world_destroy(world);
}

static void reads_the_old_format(void) {
    shelve_isle();
    shelve("old.terrn", "Old Isle\nold.cfg\nw 1.5\ncaelum\n0.9, 0.8, 0.7\n10, 0, 15, 0, 0, 0, 0, 0, 0\n"
                        "mpspawn boat 1 2 3\ngravity -2\nlanduse-config use.cfg\ntree_begin\n1, 2\ntree_end\n"
                        "5, 20, 5, 0, 0, 0, road-block1\nend\n");
    shelve("old.cfg",
           "WorldTexture=old.dds\nHeightmap.image=isle.raw\nHeightmap.raw.size=3\nHeightmap.flip=true\n"
           "PageSize=3\nPageWorldX=20\nPageWorldZ=20\nMaxHeight=10\n");
    rigsim_terrain *terrain = load_shelved("old.terrn");
    rigsim_terrain_info info = terrain_info(terrain);
    CHECK(!strcmp(info.name, "Old Isle") && info.has_water && info.water_level == 1.5 && info.gravity == -2);
    CHECK(info.heights[7] == 10 && info.start[1] == 5 && info.cells == 2);
    MAP_ITEM(rigsim_map_object, block, terrain, RIGSIM_MAP_OBJECTS, 0);
    MAP_ITEM(rigsim_map_layer, layer, terrain, RIGSIM_MAP_LAYERS, 0);
    CHECK(block.line == 13 && layer.size == 20 && !find_diagnostic(shelf_report, "bad-line", NULL));
    rigsim_terrain_destroy(terrain);
    shelve("old.terrn", "Old Isle\nold.cfg\n0.9, 0.8, 0.7\n");
    check_refused("old.terrn", "bad-header", "old.terrn", 3);
}

static void check_isle_refused(const char *path, const char *text, const char *code, const char *file,
                               uint32_t line) {
    shelve_isle();
    shelve("isle.jpg", "\xff\xd8");
    shelve(path, text);
    check_refused("isle.terrn2", code, file, line);
}

static void bad_files_are_located(void) {
    const char *page = "Isle-page-0-0.otc";
    check_isle_refused("isle.terrn2", "[General]\nName=x\n", "no-geometry", "isle.terrn2", 0);
    check_isle_refused("isle.terrn2", "[General]\nGeometryConfig=lost.otc\n", "file-not-found", "isle.terrn2",
                       2);
    check_isle_refused(page, "isle.jpg\n", "heightmap-not-raw", page, 1);
    check_isle_refused(page, "../heights/isle.raw\n", "file-not-found", page, 1);
    check_isle_refused(page, "/heights/isle.raw\n", "file-not-found", page, 1);
    check_isle_refused("heights/isle.RAW", "too short", "heightmap-size", "heights/isle.RAW", 0);
    check_isle_refused("isle.otc", "Heightmap.0.0.raw.size=1e99\n", "bad-value", "isle.otc", 1);
    check_isle_refused("use.png", "\x89PNG\r\n\x1a\n", "damaged-image", "use.png", 0);
}

static void a_map_does_without_what_cannot_be_used(void) {
    shelve_isle();
    shelve("use.png", "\xff\xd8 is how a JPEG begins");
    shelve("models.cfg", "[bog]\nbase = bog\n");
    rigsim_world *world = world_of_isle();
    check_said("image-not-png", "use.cfg", 2);
    check_said("reference-cycle", "models.cfg", 2);
    CHECK(surface_is(world, 9, 9, "sand") && rigsim_surface_find(world, "bog", &(uint32_t){0}));
    rigsim_world_destroy(world);
}

static rigsim_status load_models(rigsim_world *world, const char *text) {
    shelve("models.cfg", text);
    rigsim_load_options options = shelf_options();
    return rigsim_world_load_surfaces(world, "models.cfg", &options, &shelf_report);
}

static void ground_models_build_on_their_bases_in_any_order(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    CHECK_OK(load_models(world,
                         "[general]\nversion=3\n[a bog]\nsolid ground level = 0.5\nbase = wet\n"
                         "[wet]\nbase: grass\nfluid density\t200\nfx_type = CLUMPY\n"
                         "[grass]\nstatic friction coefficient = 0.25\nalpha = -1\n[plain]\nbase = lost\n"));
    rigsim_surface bog = surface_named(world, "a bog"), grass = surface_named(world, "grass");
    CHECK(bog.mud_depth == 0.5f && bog.mud_density == 200 && bog.static_friction == 0.25f);
    CHECK(bog.sliding_friction == 0.55f && bog.effect == RIGSIM_EFFECT_CLUMPY);
    CHECK(grass.mud_density == 0 && grass.sliding_friction == 0.55f && grass.stribeck_exponent == 2);
    CHECK(surface_named(world, "plain").static_friction == 0 && surface_named(world, "plain").strength == 1);
    check_said("bad-value", "models.cfg", 12);
    check_said("unknown-parent", "models.cfg", 14);
    rigsim_world_destroy(world);
}

static void ground_models_are_read_in_any_case(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    CHECK_OK(load_models(world, "[bog]\nBase = \"Grass\"\n[Asphalt]\nSliding Friction Coefficient = 0,95\n"
                                "[Sand]\nbase = sand\nstrength = 1\nstrength = 2\nstrenght = 3\n"));
    CHECK(surface_named(world, "bog").sliding_friction == 0.55f);
    CHECK(surface_named(world, "asphalt").sliding_friction == 0.95f);
    CHECK(surface_named(world, "Sand").strength == 2 && surface_named(world, "sand").strength == 1);
    check_said("duplicate-key", "models.cfg", 8);
    check_said("unknown-key", "models.cfg", 9);
    rigsim_world_destroy(world);
}

static void a_refused_ground_model_file_changes_nothing(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    CHECK_EQUAL(load_models(world, "[ice]\nstrength=5\n[a]\nbase=b\n[b]\nbase=a\n"), RIGSIM_ERROR_INPUT);
    check_said("reference-cycle", "models.cfg", 4);
    CHECK_EQUAL(load_models(world, "[ice]\nstrength=5\n[config]\nversion=2\n"), RIGSIM_ERROR_INPUT);
    check_said("ground-model-version", "models.cfg", 4);
    CHECK(surface_named(world, "ice").strength == 1);
    rigsim_world_destroy(world);
}

// Ground models may name these without a warning only because the reader knows them.
static void the_reader_knows_a_worlds_surfaces(void) {
    clear_shelf();
    rigsim_terrain *terrain = load_shelved("map.terrn2");
    rigsim_world *world = new_world(GRAVITY, 0);
    const char *name;
    for (uint32_t i = 0; rigsim_surface_get(world, i, NULL, 0, &name) == RIGSIM_OK; i++) {
        MAP_ITEM(rigsim_map_surface, known, terrain, RIGSIM_MAP_SURFACES, i + 1);
        CHECK(!strcmp(known.name, name));
    }
    rigsim_world_destroy(world);
    rigsim_terrain_destroy(terrain);
}

static void any_allocation_may_fail(void) {
    shelve_isle();
    shelve_sample("ramp.odef"), shelve_sample("ramp.mesh"), shelve_sample("gantry.odef"),
        shelve_sample("trunk.mesh");
    shelve("isle.terrn2", "[General]\nGeometryConfig=isle.otc\nTractionMap=use.cfg\n[Objects]\nmap.tobj=\n");
    shelve(
        "map.tobj",
        "1, 2, 3, 0, 0, 0, ramp\n1, 2, 3, 0, 0, 0, gantry\n1, 2, 3, 0, 0, 0, road\n1, 2, 3, 0, 0, 0, lost\n"
        "1, 2, 3, 0, 0, 0, road-taxiway\n1, 2, 3, 0, 0, 0, load a.load\n"
        "trees 0, 360, 1, 2, 1, 0, 0, a.mesh none use.png -5 trunk.mesh\n");
    rigsim_status status = RIGSIM_ERROR_MEMORY;
    for (uint64_t request = 1; status != RIGSIM_OK; request++) {
        shelf_options();
        shelf_ledger = (ledger){0};
        rigsim_world *world;
        rigsim_world_options options;
        rigsim_world_options_init(&options, sizeof options);
        options.allocator = ledger_allocator(&shelf_ledger);
        CHECK_OK(rigsim_world_create(&options, &world));
        shelf_ledger.refuse_at = shelf_ledger.requests + request;
        rigsim_terrain *terrain = NULL;
        status = try_shelved("isle.terrn2", &terrain);
        status = status ? status : rigsim_world_use_terrain(world, terrain, NULL, NULL);
        CHECK_EQUAL(status, shelf_ledger.refused ? RIGSIM_ERROR_MEMORY : RIGSIM_OK);
        CHECK(!status || (count_colliders(world) == 1 && surface_named(world, "ice").strength == 1));
        CHECK_EQUAL(rigsim_surface_find(world, "bog", &(uint32_t){0}),
                    status ? RIGSIM_ERROR_NOT_FOUND : RIGSIM_OK);
        rigsim_terrain_destroy(terrain);
        rigsim_world_destroy(world);
        shelf_options(); // which drops the report
        CHECK_EQUAL(shelf_ledger.blocks, 0);
    }
    shelf_ledger = (ledger){0};
}

TEST_MAIN(CASE(reads_settings_and_finds_files_in_any_case), CASE(reads_settings_as_people_type_them),
          CASE(the_start_faces_as_in_the_game), CASE(flips_resamples_and_reads_single_bytes),
          CASE(an_image_of_any_shape_gives_heights_by_its_red), CASE(the_largest_heightmap_loads),
          CASE(diagonals_alternate_and_there_is_ground_all_round),
          CASE(an_oblong_map_is_a_square_about_its_centre), CASE(flat_ground_has_no_border),
          CASE(land_use_gives_each_cell_its_surface), CASE(one_call_sets_a_world_up),
          CASE(reads_the_old_format), CASE(bad_files_are_located),
          CASE(a_map_does_without_what_cannot_be_used), CASE(ground_models_build_on_their_bases_in_any_order),
          CASE(ground_models_are_read_in_any_case), CASE(a_refused_ground_model_file_changes_nothing),
          CASE(the_reader_knows_a_worlds_surfaces), CASE(any_allocation_may_fail))
