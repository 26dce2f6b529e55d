// rigsim check: all that can be said about a file without running it.
#include "export.h"
#include "inputs.h"
#include "maps.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

// What has been said of one FILE. Its configurations share most of their faults, and each is told once.
typedef struct findings {
    path_list lines;
    void *index; // a search tree of those
    unsigned warnings;
    bool has_tried_textures;
} findings;

static int compare_lines(const void *a, const void *b) {
    return strcmp(a, b);
}

static bool is_new(findings *said, const rigsim_diagnostic *one) {
    size_t room = strlen(one->file) + strlen(one->message) + sizeof "\n4294967295\n4294967295\n";
    char *line = new_array(room, 1);
    snprintf(line, room, "%s\n%u\n%u\n%s", one->file, (unsigned)one->line, (unsigned)one->column,
             one->message);
    add_path(&said->lines, line);
    char *const *kept = tsearch(line, &said->index, compare_lines);
    return !kept || *kept == line;
}

static void forget_findings(findings *said) {
    for (size_t i = 0; i < said->lines.count; i++)
        tdelete(said->lines.paths[i], &said->index, compare_lines);
    free_paths(&said->lines);
}

// Gives the number of new warnings.
static unsigned tell(const loader *from, findings *said) {
    unsigned before = said->warnings;
    rigsim_diagnostic one;
    for (uint32_t i = 0; get_diagnostic(from, i, &one); i++) {
        if (!is_new(said, &one))
            continue;
        put_diagnostic(stderr, &one);
        said->warnings += one.severity == RIGSIM_SEVERITY_WARNING;
    }
    put_choices(stderr, from);
    return said->warnings - before;
}

// `config` is NULL for the FILE as a whole.
static void put_verdict(const char *path, const char *config, bool is_usable, unsigned warnings) {
    put_plain(stdout, path);
    if (config) {
        fputs(" --config ", stdout);
        put_plain(stdout, config);
    }
    if (!is_usable)
        puts(": cannot be used");
    else if (warnings)
        printf(": loads, with %u%s warning%s\n", warnings, config ? " more" : "", warnings == 1 ? "" : "s");
    else
        puts(": ok");
    fflush(stdout); // so that the verdict follows its own diagnostics in a shared log
}

static rigsim_rig *analyse_vehicle(loader *from, const file_request *file) {
    rigsim_rig *rig = compile_vehicle(from, file);
    if (rig)
        require(rigsim_rig_analyse(rig, NULL, 0, &from->report), "analyse the rig");
    return rig;
}

// Gives the number of new warnings.
static unsigned tell_of_looks(loader *from, const file_request *file, rigsim_rig *rig,
                              const rigsim_terrain *terrain, findings *said) {
    looks l = load_looks(from, file, rig, terrain);
    unsigned warnings = tell(from, said), damaged = said->has_tried_textures ? 0 : count_damaged_textures(&l);
    said->has_tried_textures = true;
    said->warnings += damaged;
    close_looks(&l);
    return warnings + damaged;
}

static bool is_chosen(const rigsim_rig *rig, uint32_t n) {
    rigsim_config row;
    return rigsim_desc_get(rigsim_rig_desc(rig), RIGSIM_TABLE_CONFIGS, n, &row, sizeof row) == RIGSIM_OK &&
           row.flags & RIGSIM_CONFIG_CHOSEN;
}

// Gives the number that cannot be used. Only those with faults of their own get a verdict.
static unsigned check_other_configurations(loader *from, file_request file, const rigsim_desc *desc,
                                           findings *said) {
    unsigned unusable = 0;
    rigsim_config row;
    for (uint32_t n = 0; rigsim_desc_get(desc, RIGSIM_TABLE_CONFIGS, n, &row, sizeof row) == RIGSIM_OK; n++) {
        if (row.flags & RIGSIM_CONFIG_CHOSEN)
            continue;
        file.config = rigsim_desc_text(desc, row.name);
        rigsim_rig *rig = analyse_vehicle(from, &file);
        if (rig && !is_chosen(rig, n)) { // it is packed, and has no other
            rigsim_rig_release(rig);
            break;
        }
        unsigned warnings = tell(from, said);
        warnings += rig ? tell_of_looks(from, &file, rig, NULL, said) : 0;
        if (!rig || warnings)
            put_verdict(file.path, file.config, rig != NULL, warnings);
        unusable += !rig;
        rigsim_rig_release(rig);
    }
    return unusable;
}

static bool check_vehicle(loader *from, const file_request *file, findings *said) {
    rigsim_rig *rig = analyse_vehicle(from, file);
    tell(from, said);
    if (rig)
        tell_of_looks(from, file, rig, NULL, said);
    bool is_one_configuration = file->config || has_ending(file->path, ".pc");
    unsigned unusable = rig && !is_one_configuration
                            ? check_other_configurations(from, *file, rigsim_rig_desc(rig), said)
                            : 0;
    if (unusable) {
        put_plain(stdout, file->path);
        printf(": %u of its configurations cannot be used\n", unusable);
        fflush(stdout);
    } else {
        put_verdict(file->path, NULL, rig != NULL, said->warnings);
    }
    bool is_usable = rig && !unusable;
    rigsim_rig_release(rig);
    return is_usable;
}

static bool check_scenery(loader *from, const request *asked, const file_request *file, findings *said) {
    rigsim_scenery *scenery = load_scenery(from, asked, file, file->path);
    bool is_usable = scenery != NULL;
    rigsim_scenery_destroy(scenery);
    tell(from, said);
    put_verdict(file->path, NULL, is_usable, said->warnings);
    return is_usable;
}

static bool check_map(loader *from, const request *asked, const file_request *file, const char *path) {
    findings said = {0};
    rigsim_terrain *terrain = load_map(from, file, path);
    bool is_usable = terrain != NULL;
    tell(from, &said);
    if (terrain)
        tell_of_looks(from, file, NULL, terrain, &said);
    rigsim_terrain_destroy(terrain);
    put_verdict(path, NULL, is_usable, said.warnings);
    forget_findings(&said);
    return is_usable && !(asked->strict && said.warnings);
}

static bool check_file(loader *from, const request *asked, const file_request *file) {
    findings said = {0};
    bool is_usable = is_scenery(from, file->path) ? check_scenery(from, asked, file, &said)
                                                  : check_vehicle(from, file, &said);
    forget_findings(&said);
    return is_usable && !(asked->strict && said.warnings);
}

// An archive stands for all its maps, and for all its vehicles or else all its sceneries.
static bool check_all_of(const request *asked, file_request file) {
    loader from = {0};
    path_list held = list_contents(&from, file.path, RIGSIM_CONTENT_VEHICLE);
    if (!held.count)
        held = list_contents(&from, file.path, RIGSIM_CONTENT_SCENERY);
    path_list maps = list_maps(&from, file.path);
    bool passed = held.count || maps.count || check_file(&from, asked, &file);
    for (size_t i = 0; i < maps.count; i++)
        passed &= check_map(&from, asked, &file, maps.paths[i]);
    free_paths(&maps);
    for (size_t i = 0; i < held.count; i++) {
        file.path = held.paths[i];
        passed &= check_file(&from, asked, &file);
    }
    free_paths(&held);
    close_loader(&from);
    return passed;
}

int verb_check(const request *asked) {
    bool passed = true;
    for (uint32_t i = 0; i < asked->file_count; i++)
        passed &= check_all_of(asked, asked->files[i]);
    return passed ? EXIT_SUCCESS : EXIT_UNUSABLE;
}
