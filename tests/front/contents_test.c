// Finding what a mod holds, through a host's files.
#include "../support/harness.h"

#include <stdio.h>
#include <string.h>

#define MAIN_PART                                                                                            \
    "{\"car\":{\"slotType\":\"main\",\"slots\":[[\"type\",\"default\",\"description\"],[\"s\",\"rim\",\"\"]" \
    "],"                                                                                                     \
    "\"nodes\":[[\"id\",\"posX\",\"posY\",\"posZ\"],[\"a\",0,0,0]]}}"
#define RIM_PART                                                                                             \
    "{\"rim\":{\"slotType\":\"s\",\"nodes\":[[\"id\",\"posX\",\"posY\",\"posZ\"],[\"b\",1,0,0]]}}"

static char said[16384];

// `user` is a list of paths that ends with NULL. Those of one folder are together.
static rigsim_status list_paths(void *user, const char *folder, rigsim_entry_visitor visit, void *context) {
    char name[64], last[64] = "";
    size_t start = strlen(folder) + 1;
    for (const char *const *path = user; *path; path++) {
        if (strncmp(*path, folder, start - 1) != 0 || (*path)[start - 1] != '/')
            continue;
        size_t length = strcspn(*path + start, "/");
        snprintf(name, sizeof name, "%.*s", (int)length, *path + start);
        if (strcmp(name, last) != 0)
            visit(context, name, (*path)[start + length] == '/');
        memcpy(last, name, sizeof last);
    }
    return *last ? RIGSIM_OK : RIGSIM_ERROR_NOT_FOUND;
}

static rigsim_status read_part(void *user, const char *path, const void **bytes, uint64_t *size) {
    (void)user;
    *bytes = strstr(path, "rim") ? RIM_PART : MAIN_PART;
    *size = strlen(*bytes);
    return RIGSIM_OK;
}

static void note_content(void *context, const char *path, uint32_t kind) {
    (void)context;
    snprintf(said + strlen(said), sizeof said - strlen(said), "%u:%s ", (unsigned)kind, path);
}

static void note_read(void *user, const char *path) {
    note_content(user, path, 0);
}

static rigsim_load_options options_for(const char **paths) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){.read = read_part, .list = list_paths, .user = (void *)paths};
    *said = 0;
    return options;
}

static void check_contents(const char **paths, const char *wanted) {
    rigsim_load_options options = options_for(paths);
    CHECK_OK(rigsim_find_contents("m", &options, note_content, NULL, NULL));
    CHECK_THAT(!strcmp(said, wanted), "it found %s", said);
}

static void files_are_known_by_their_names(void) {
    check_contents(
        (const char *[]){"m/z.Truck", "m/b/OBJECTS.txt", "m/b/a.boat", "m/._z.truck", "m/x.zip",
                         "m/__MACOSX/y.truck", "m/materials.cs", "m/i.terrn2", "m/g.cfg", "m/t.addonpart",
                         NULL},
        "0:m/b/a.boat 0:m/z.Truck 1:m/i.terrn2 2:m/b/OBJECTS.txt 3:m/g.cfg 5:m/t.addonpart 6:m/x.zip ");
}

static void parts_make_one_vehicle_for_each_folder(void) {
    check_contents((const char *[]){"m/Vehicles/van/a/1.jbeam", "m/Vehicles/van/b/2.jbeam",
                                    "m/Vehicles/common/r/3.jbeam", "m/Vehicles/skin/a.pc", NULL},
                   "0:m/Vehicles/van 4:m/Vehicles/common ");
    check_contents((const char *[]){"m/a/p/1.jbeam", "m/a/q/2.jbeam", "m/a/info.json", "m/a b/3.jbeam",
                                    "m/a b/more/4.jbeam", NULL},
                   "0:m/a b 0:m/a ");
    check_contents((const char *[]){"m/1.jbeam", "m/more/2.jbeam", NULL}, "0:m ");
}

static void a_missing_folder_is_an_error(void) {
    rigsim_load_options options = options_for((const char *[]){"m/a.truck", NULL});
    rigsim_report *report = NULL;
    CHECK_EQUAL(rigsim_find_contents("n", &options, note_content, NULL, &report), RIGSIM_ERROR_NOT_FOUND);
    CHECK(find_diagnostic(report, "file-not-found", NULL));
    rigsim_report_destroy(report);
}

static void a_vehicle_reads_its_mods_common_parts(void) {
    rigsim_load_options options =
        options_for((const char *[]){"m/vehicles/van/van.jbeam", "m/vehicles/Common/rim.jbeam", NULL});
    options.note_read = note_read;
    rigsim_desc *desc = NULL;
    CHECK_OK(rigsim_load_file("m/vehicles/van/", &options, &desc, NULL));
    CHECK_EQUAL(rigsim_desc_count(desc, RIGSIM_TABLE_NODES), 2);
    CHECK_THAT(!strcmp(said, "0:m/vehicles/van/van.jbeam 0:m/vehicles/Common/rim.jbeam "), "it read %s",
               said);
    rigsim_desc_destroy(desc);
}

static void the_samples_are_found_on_disk(void) {
    *said = 0;
    CHECK_OK(rigsim_find_contents(source_path("examples/rigs"), NULL, note_content, NULL, NULL));
    CHECK(strstr(said, "rigs/hauler.truck ") && strstr(said, "rigs/sprig ") && strstr(said, "objects.txt "));
}

TEST_MAIN(CASE(files_are_known_by_their_names), CASE(parts_make_one_vehicle_for_each_folder),
          CASE(a_missing_folder_is_an_error), CASE(a_vehicle_reads_its_mods_common_parts),
          CASE(the_samples_are_found_on_disk))
