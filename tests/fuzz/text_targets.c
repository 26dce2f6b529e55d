// The targets that read text, from a folder held in the input.
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FILES = 16,
    NAME_BYTES = 48,
    MOST_MODEL_SAMPLES = 200,
    MOST_MODEL_NODES = 2000, // larger rigs are slow, and show nothing new
};

static const char MARK[] = "@@ ";

typedef struct folder {
    struct file {
        char name[NAME_BYTES];
        fuzz_input contents;
    } files[MOST_FILES];
    int count;
} folder;

// Text before any mark is a file called `first_name`.
static void split(folder *into, fuzz_input input, const char *first_name) {
    const size_t mark = sizeof MARK - 1;
    *into = (folder){.count = 1, .files[0].contents.bytes = input.bytes};
    struct file *file = into->files;
    memcpy(file->name, first_name, strlen(first_name) + 1);
    for (size_t at = 0, length; at < input.size; at += length) {
        const unsigned char *line = input.bytes + at, *end = memchr(line, '\n', input.size - at);
        length = end ? (size_t)(end - line) + 1 : input.size - at;
        if (end && length > mark + 1 && length < NAME_BYTES && memcmp(line, MARK, mark) == 0 &&
            into->count < MOST_FILES) {
            file = at ? &into->files[into->count++] : file;
            *file = (struct file){.contents = {end + 1, 0}};
            memcpy(file->name, line + mark, length - mark - 1);
        } else {
            file->contents.size += length;
        }
    }
}

// Lends a copy, so that a read past either end of the file is caught.
static rigsim_status read_file(void *user, const char *path, const void **bytes, uint64_t *size) {
    const folder *from = user;
    for (const struct file *file = from->files; file < from->files + from->count; file++) {
        if (strcmp(file->name, path) != 0)
            continue;
        *size = file->contents.size;
        void *copy = malloc(*size ? *size : 1);
        if (!copy)
            return RIGSIM_ERROR_MEMORY;
        *bytes = memcpy(copy, file->contents.bytes, *size);
        return RIGSIM_OK;
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

static void release_file(void *user, const void *bytes, uint64_t size) {
    (void)user, (void)size;
    free((void *)bytes);
}

static rigsim_status list_files(void *user, const char *path, rigsim_entry_visitor visit, void *context) {
    const folder *from = user;
    if (*path)
        return RIGSIM_ERROR_NOT_FOUND;
    for (int i = 0; i < from->count; i++)
        visit(context, from->files[i].name, 0);
    return RIGSIM_OK;
}

static rigsim_load_options options_for(folder *files, ledger *book) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(book);
    options.files = (rigsim_files){read_file, release_file, list_files, files};
    return options;
}

// Destroys the report.
static void check_report(rigsim_status status, rigsim_report *report) {
    rigsim_diagnostic one;
    bool explained = status == RIGSIM_OK || status == RIGSIM_ERROR_MEMORY;
    for (uint32_t i = 0; !rigsim_report_get(report, i, &one, sizeof one); i++) {
        fuzz_require(strlen(one.code) && strlen(one.message) && one.file, "a diagnostic is empty");
        explained |= one.severity == RIGSIM_SEVERITY_ERROR;
    }
    fuzz_require(explained, "a failure has no error in its report");
    rigsim_report_destroy(report);
}

// NULL if it is refused.
static rigsim_desc *load(folder *files, ledger *book) {
    rigsim_load_options options = options_for(files, book);
    rigsim_desc *desc = NULL;
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_load_file(files->files[0].name, &options, &desc, &report);
    check_report(status, report);
    return desc;
}

static void parse(fuzz_input input, const char *name, ledger *book) {
    folder files;
    split(&files, input, name);
    rigsim_desc_destroy(load(&files, book));
}

void fuzz_truck(fuzz_input input, ledger *book) {
    parse(input, "rig.truck", book);
}

void fuzz_jbeam(fuzz_input input, ledger *book) {
    parse(input, "rig.jbeam", book);
}

void fuzz_hover(fuzz_input input, ledger *book) {
    parse(input, "craft.cs", book);
}

static void load_and_drive(folder *files, ledger *book) {
    rigsim_desc *desc = load(files, book);
    if (desc)
        fuzz_drive(desc, book);
    rigsim_desc_destroy(desc);
}

void fuzz_load_then_step(fuzz_input input, ledger *book) {
    folder files;
    split(&files, input, "rig.truck");
    load_and_drive(&files, book);
}

void fuzz_model(fuzz_input input, ledger *book) {
    folder files;
    split(&files, input, "rig.truck");
    rigsim_load_options options = options_for(&files, book);
    rigsim_desc *desc = load(&files, book);
    rigsim_rig *rig = NULL;
    rigsim_model *model = NULL;
    rigsim_report *report = NULL;
    if (desc && rigsim_desc_count(desc, RIGSIM_TABLE_NODES) < MOST_MODEL_NODES &&
        !rigsim_rig_create(desc, NULL, &rig, NULL)) {
        rigsim_status status = rigsim_model_load(rig, files.files[0].name, &options, &model, &report);
        check_report(status, report);
    }
    if (model) {
        fuzz_inspect(model);
        fuzz_pose(rig, model, book);
    }
    rigsim_model_destroy(model);
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
}

void fuzz_airfoil(fuzz_input input, ledger *book) {
    static const unsigned char WING[] =
        "wing\nglobals\n100, 0\nnodes\n0, 0, 1, 1\n1, 0, 1, -1\n2, 1, 1, 1\n3, 1, 1, -1\n"
        "beams\n0, 1\n0, 2\n0, 3\n1, 2\n1, 3\n2, 3\n"
        "wings\n0, 1, 0, 1, 2, 3, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, n, 1, 0, 0, wing.afl\nend\n";
    folder files = {{{"wing.airplane", {WING, sizeof WING - 1}}, {"wing.afl", input}}, 2};
    load_and_drive(&files, book);
}

void fuzz_terrain(fuzz_input input, ledger *book) {
    folder files;
    split(&files, input, "land.terrn2");
    rigsim_load_options options = options_for(&files, book);
    rigsim_terrain *terrain = NULL;
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_terrain_load(files.files[0].name, &options, &terrain, &report);
    check_report(status, report);
    rigsim_world *world = terrain ? fuzz_world(book) : NULL;
    if (world)
        fuzz_require(rigsim_world_use_terrain(world, terrain, NULL, NULL) != RIGSIM_ERROR_ARGUMENT,
                     "a world refuses a map");
    rigsim_world_destroy(world);
    rigsim_model *model = NULL;
    rigsim_terrain_info info;
    if (!rigsim_terrain_get_info(terrain, &info, sizeof info) && info.samples < MOST_MODEL_SAMPLES &&
        info.cells < MOST_MODEL_SAMPLES && !rigsim_model_load_terrain(terrain, &options, &model, NULL))
        fuzz_inspect(model);
    rigsim_model_destroy(model);
    rigsim_terrain_destroy(terrain);
}

void fuzz_scenery(fuzz_input input, ledger *book) {
    folder files;
    split(&files, input, "objects.txt");
    rigsim_load_options options = options_for(&files, book);
    rigsim_scenery *scenery = NULL;
    rigsim_site *site = NULL;
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_scenery_load(files.files[0].name, &options, NULL, &scenery, &report);
    check_report(status, report);
    rigsim_world *world = scenery ? fuzz_world(book) : NULL;
    if (world && !rigsim_world_add_scenery(world, scenery, NULL, &site))
        rigsim_site_update(world, site);
    rigsim_site_destroy(site);
    rigsim_world_destroy(world);
    rigsim_scenery_destroy(scenery);
}

void fuzz_ground_models(fuzz_input input, ledger *book) {
    folder files = {{{"models.cfg", input}}, 1};
    rigsim_load_options options = options_for(&files, book);
    rigsim_report *report = NULL;
    rigsim_world *world = fuzz_world(book);
    rigsim_status status = rigsim_world_load_surfaces(world, "models.cfg", &options, &report);
    check_report(status, report);
    rigsim_world_destroy(world);
}
