// The readers of terrains and ground models, on files held in memory.
#include "../support/workshop.h"

#include <stdlib.h>
#include <string.h>

typedef struct file {
    const char *name, *bytes;
    size_t size; // 0 for text
} file;

enum {
    TERRN2,
    OTC,
    PAGE,
    RAW,
    LAND_USE,
    MODELS,
    FILES,
};

// Three rows of three samples: all 0 but (1, 0), which is at full height, and (2, 2), at a fifth of it.
static const char RAW_16[18] = {[2] = '\xff', [3] = '\xff', [16] = 0x33, [17] = 0x33};
#define GRID "WorldSizeX=20\nWorldSizeZ=20\nWorldSizeY=10\nPageSize=3\nHeightmap.0.0.raw.size=3\n"

static file folder[FILES];
static rigsim_report *report;
static long allocations_left, blocks_held;

static rigsim_status read_file(void *user, const char *path, const void **bytes, uint64_t *size) {
    for (const file *one = user; one < folder + FILES; one++) {
        if (!strcmp(one->name, path)) {
            *bytes = one->bytes;
            *size = one->size ? one->size : strlen(one->bytes);
            return RIGSIM_OK;
        }
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

static rigsim_status list_files(void *user, const char *path, rigsim_entry_visitor visit, void *context) {
    for (const file *one = user; !*path && one < folder + FILES; one++)
        visit(context, one->name, 0);
    return RIGSIM_OK;
}

static void *allocate(void *user, uint64_t size, uint32_t alignment) {
    (void)user;
    if (allocations_left-- == 0)
        return NULL;
    blocks_held++;
    return aligned_alloc(alignment, (size / alignment + 1) * alignment);
}

static void release(void *user, void *block, uint64_t size) {
    (void)user, (void)size;
    blocks_held--;
    free(block);
}

static void forget_report(void) {
    rigsim_report_destroy(report);
    report = NULL;
}

static void lay_out_files(void) {
    folder[TERRN2] = (file){"isle.terrn2",
                            "; remark\r\n[General]\r\nName = Small Isle\r\nGeometryConfig = ISLE.OTC\r\n"
                            "Water=1\r\nWaterLine : 1.5\r\nWaterBottomLine\t-4\r\nGravity = -3.7\r\n"
                            "StartPosition = 1, 2 3\r\nStartRotation=90\r\nTractionMap=use.cfg\r\n"
                            "[Objects]\r\nhuts.tobj=\r\n",
                            0};
    folder[OTC] = (file){"isle.otc", GRID, 0};
    folder[PAGE] = (file){"Isle-page-0-0.otc", "isle.raw\n1\n", 0};
    folder[RAW] = (file){"isle.RAW", RAW_16, sizeof RAW_16};
    folder[LAND_USE] = (file){"use.cfg", "[config]\ntexture = use.png\nfrictionconfig = Models.cfg\n", 0};
    folder[MODELS] = (file){"models.cfg", "[bog]\nbase = grass\n", 0};
    allocations_left = -1;
    forget_report();
}

static rigsim_load_options from_folder(void) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){.read = read_file, .list = list_files, .user = folder};
    options.allocator = (rigsim_allocator){allocate, release, NULL};
    return options;
}

static rigsim_terrain *load(const char *path, rigsim_terrain_info *info) {
    rigsim_load_options options = from_folder();
    rigsim_terrain *terrain;
    CHECK_OK(rigsim_terrain_load(path, &options, &terrain, &report));
    CHECK_OK(rigsim_terrain_get_info(terrain, info, sizeof *info));
    return terrain;
}

static void check_said(const char *code, const char *in_file, uint32_t line) {
    rigsim_diagnostic said;
    CHECK_THAT(find_diagnostic(report, code, &said), "nothing says %s", code);
    CHECK_THAT(!strcmp(said.file, in_file), "%s names %s", code, said.file);
    CHECK_EQUAL(said.line, line);
}

static void reads_settings_and_finds_files_in_any_case(void) {
    lay_out_files();
    rigsim_terrain_info info;
    rigsim_terrain *terrain = load("isle.terrn2", &info);
    CHECK(!strcmp(info.name, "Small Isle"));
    CHECK(info.has_water && info.water_level == 1.5 && info.outside_height == -4 && info.gravity == -3.7);
    CHECK(info.start[0] == 1 && info.start[1] == 2 && info.start[2] == 3);
    CHECK_NEAR(info.start_heading, 1.5707963, 1e-6);
    CHECK(info.samples == 3 && info.spacing == 10 && info.heights[1] == 10 && info.heights[8] == 2);
    CHECK(info.surface_file_count == 1 && !strcmp(info.surface_files[0], "models.cfg"));
    check_said("objects-skipped", "isle.terrn2", 13);
    check_said("land-use-skipped", "use.cfg", 2);
    CHECK_EQUAL(rigsim_report_count(report), 2);
    rigsim_terrain_destroy(terrain);
}

static double sample_with(const char *geometry, uint32_t index) {
    folder[OTC].bytes = geometry;
    rigsim_terrain_info info;
    rigsim_terrain *terrain = load("isle.otc", &info);
    double height = info.heights[index];
    rigsim_terrain_destroy(terrain);
    return height;
}

static void flips_resamples_and_reads_single_bytes(void) {
    lay_out_files();
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.flipX=1", 7), 10, 0);
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.flipY=true", 6), 2, 0);
    CHECK_NEAR(sample_with("PageSize=5\n" GRID, 6), 2.5, 0);
    CHECK_NEAR(sample_with("PageSize=5\n" GRID, 24), 2, 0);
    CHECK_NEAR(sample_with(GRID "PageFileFormat=isle-page-{X}-{Z}.otc", 1), 10, 0);
    folder[RAW].size = 9;
    CHECK_NEAR(sample_with(GRID "Heightmap.0.0.raw.bpp=1", 3), 10, 0);
}

static double ground_at(const rigsim_world *world, double x, double z) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    ray.origin[0] = x;
    ray.origin[1] = 50;
    ray.origin[2] = z;
    rigsim_ray_hit hit;
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
    CHECK_EQUAL(hit.surface, RIGSIM_SURFACE_SAND);
    return hit.position[1];
}

static rigsim_world *world_of_isle(void) {
    rigsim_terrain_info info;
    rigsim_terrain *terrain = load("isle.terrn2", &info);
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_world_add_terrain(world, terrain, RIGSIM_SURFACE_SAND, NULL));
    rigsim_terrain_destroy(terrain);
    return world;
}

static void diagonals_alternate_and_there_is_ground_all_round(void) {
    lay_out_files();
    rigsim_world *world = world_of_isle();
    CHECK_NEAR(ground_at(world, 5, 5), 0, 1e-3);
    CHECK_NEAR(ground_at(world, 15, 5), 5, 1e-3);
    CHECK_NEAR(ground_at(world, 15, 15), 0, 1e-3);
    const double places[] = {-5000, -1, 7, 21, 5000};
    for (int i = 0; i < 25; i++) {
        if (places[i % 5] != 7 || places[i / 5] != 7)
            CHECK_NEAR(ground_at(world, places[i % 5], places[i / 5]), -4, 1e-3);
    }
    rigsim_world_destroy(world);
}

static void an_oblong_map_is_a_square_about_its_centre(void) {
    lay_out_files();
    folder[OTC].bytes = "WorldSizeZ=10\n" GRID;
    rigsim_world *world = world_of_isle();
    CHECK_NEAR(ground_at(world, 10, -4), 9, 1e-3);
    rigsim_world_destroy(world);
}

static void a_flat_terrain_has_no_border(void) {
    lay_out_files();
    folder[OTC].bytes = "Flat=1\nPageFileFormat=none.otc";
    rigsim_world *world = world_of_isle();
    CHECK_NEAR(ground_at(world, -9000, 9000), 0, 1e-6);
    rigsim_world_destroy(world);
}

static void check_refused(int which, const char *text, const char *code, const char *in_file, uint32_t line) {
    lay_out_files();
    folder[which] = (file){folder[which].name, text, 0};
    rigsim_load_options options = from_folder();
    rigsim_terrain *terrain = NULL;
    CHECK(rigsim_terrain_load("isle.terrn2", &options, &terrain, &report) != RIGSIM_OK && !terrain);
    check_said(code, in_file, line);
}

static void bad_files_are_located(void) {
    check_refused(TERRN2, "[General]\nName=x\n", "no-geometry", "isle.terrn2", 0);
    check_refused(TERRN2, "[General]\nGeometryConfig=lost.otc\n", "file-not-found", "isle.terrn2", 2);
    check_refused(PAGE, "isle.png\n", "heightmap-not-raw", "Isle-page-0-0.otc", 1);
    check_refused(PAGE, "../isle.raw\n", "file-not-found", "Isle-page-0-0.otc", 1);
    check_refused(RAW, "too short", "heightmap-size", "isle.RAW", 0);
    check_refused(OTC, "Heightmap.0.0.raw.size=1e99\n", "bad-value", "isle.otc", 1);
}

static void any_allocation_may_fail(void) {
    rigsim_status status = RIGSIM_ERROR_MEMORY;
    for (long allowed = 0; status != RIGSIM_OK; allowed++) {
        lay_out_files();
        allocations_left = allowed;
        rigsim_load_options options = from_folder();
        rigsim_terrain *terrain = NULL;
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
        status = rigsim_terrain_load("isle.terrn2", &options, &terrain, &report);
        if (status == RIGSIM_OK)
            status = rigsim_world_load_surfaces(world, "models.cfg", &options, &report);
        if (status == RIGSIM_OK)
            status = rigsim_world_add_terrain(world, terrain, 0, NULL);
        CHECK_EQUAL(status, allocations_left < 0 ? RIGSIM_ERROR_MEMORY : RIGSIM_OK);
        rigsim_terrain_destroy(terrain);
        rigsim_world_destroy(world);
        forget_report();
        CHECK_EQUAL(blocks_held, 0);
    }
}

static rigsim_status load_models(rigsim_world *world, const char *text) {
    lay_out_files();
    folder[MODELS].bytes = text;
    rigsim_load_options options = from_folder();
    return rigsim_world_load_surfaces(world, "models.cfg", &options, &report);
}

static rigsim_surface surface_named(const rigsim_world *world, const char *name) {
    uint32_t number;
    rigsim_surface surface;
    CHECK_OK(rigsim_surface_find(world, name, &number));
    CHECK_OK(rigsim_surface_get(world, number, &surface, sizeof surface, NULL));
    return surface;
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

static void a_refused_ground_model_file_changes_nothing(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    CHECK_EQUAL(load_models(world, "[ice]\nstrength=5\n[a]\nbase=b\n[b]\nbase=a\n"), RIGSIM_ERROR_INPUT);
    check_said("reference-cycle", "models.cfg", 4);
    CHECK_EQUAL(load_models(world, "[ice]\nstrength=5\n[config]\nversion=2\n"), RIGSIM_ERROR_INPUT);
    check_said("ground-model-version", "models.cfg", 4);
    CHECK(surface_named(world, "ice").strength == 1);
    rigsim_world_destroy(world);
    forget_report();
}

TEST_MAIN(CASE(reads_settings_and_finds_files_in_any_case), CASE(flips_resamples_and_reads_single_bytes),
          CASE(diagonals_alternate_and_there_is_ground_all_round),
          CASE(an_oblong_map_is_a_square_about_its_centre), CASE(a_flat_terrain_has_no_border),
          CASE(bad_files_are_located), CASE(any_allocation_may_fail),
          CASE(ground_models_build_on_their_bases_in_any_order),
          CASE(a_refused_ground_model_file_changes_nothing))
