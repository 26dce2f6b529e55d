// rigsim info: what a vehicle is made of, and what it offers its driver.
#include "info.h"
#include "inputs.h"
#include "maps.h"

#include <stdlib.h>

static const char *kind_of(const rigsim_rig *rig) {
    static const char *const names[] = {
        [RIGSIM_KIND_LOAD] = "load",   [RIGSIM_KIND_LAND] = "land",   [RIGSIM_KIND_AIRCRAFT] = "aircraft",
        [RIGSIM_KIND_BOAT] = "boat",   [RIGSIM_KIND_HOVER] = "hover", [RIGSIM_KIND_TRAILER] = "trailer",
        [RIGSIM_KIND_FIXED] = "fixed",
    };
    uint32_t kind = vehicle_of(rig).kind;
    return kind < COUNT_OF(names) ? names[kind] : "unknown";
}

// NULL past the last.
static const char *configuration_at(const rigsim_rig *rig, uint32_t n, bool *chosen) {
    const rigsim_desc *desc = rigsim_rig_desc(rig);
    rigsim_config row;
    if (rigsim_desc_get(desc, RIGSIM_TABLE_CONFIGS, n, &row, sizeof row) != RIGSIM_OK)
        return NULL;
    *chosen = row.flags & RIGSIM_CONFIG_CHOSEN;
    return rigsim_desc_text(desc, row.name);
}

static bool command_at(const rigsim_rig *rig, uint32_t n, rigsim_command_info *command) {
    return rigsim_rig_command_at(rig, n, command, sizeof *command) == RIGSIM_OK;
}

void put_configuration_json(const rigsim_rig *rig) {
    const char *name;
    bool chosen;
    for (uint32_t n = 0; (name = configuration_at(rig, n, &chosen)); n++) {
        if (chosen) {
            put_json(stdout, name);
            return;
        }
    }
    fputs("null", stdout);
}

static void put_info_json(const rigsim_rig *rig) {
    rigsim_rig_info info = info_of(rig);
    fputs("{\"name\": ", stdout);
    put_json(stdout, name_of(rig));
    printf(", \"kind\": \"%s\", \"nodes\": %u, \"beams\": %u, \"wheels\": %u, \"triangles\": %u",
           kind_of(rig), (unsigned)info.node_count, (unsigned)info.beam_count, (unsigned)info.wheel_count,
           (unsigned)info.triangle_count);
    printf(", \"mass\": %.9g, \"actor_bytes\": %.0f, \"configurations\": [", info.mass,
           (double)info.actor_bytes);
    const char *name;
    bool chosen;
    for (uint32_t n = 0; (name = configuration_at(rig, n, &chosen)); n++) {
        fputs(n ? ", " : "", stdout);
        put_json(stdout, name);
    }
    fputs("], \"configuration\": ", stdout);
    put_configuration_json(rig);
    put_parts_json(rigsim_rig_desc(rig));
    fputs(", \"commands\": [", stdout);
    rigsim_command_info command;
    for (uint32_t n = 0; command_at(rig, n, &command); n++) {
        printf("%s{\"keys\": [%u, %u], \"description\": ", n ? ", " : "", (unsigned)command.minus_key,
               (unsigned)command.plus_key);
        put_json(stdout, command.description);
        putchar('}');
    }
    puts("]}");
}

static void put_info_text(const rigsim_rig *rig) {
    rigsim_rig_info info = info_of(rig);
    put_plain(stdout, name_of(rig));
    printf("\n  kind       %s\n  mass       %.1f kg\n", kind_of(rig), info.mass);
    printf("  nodes      %u\n  beams      %u\n  wheels     %u\n  triangles  %u\n", (unsigned)info.node_count,
           (unsigned)info.beam_count, (unsigned)info.wheel_count, (unsigned)info.triangle_count);
    printf("  memory     %.0f KiB, and %.0f KiB for each actor\n", (double)info.rig_bytes / 1024,
           (double)info.actor_bytes / 1024);
    const char *name;
    bool chosen;
    for (uint32_t n = 0; (name = configuration_at(rig, n, &chosen)); n++) {
        fputs(n ? "  " : "Configurations, for --config:\n  ", stdout);
        put_plain(stdout, name);
        puts(chosen ? " (in use)" : "");
    }
    put_parts_text(rigsim_rig_desc(rig));
    rigsim_command_info command;
    for (uint32_t n = 0; command_at(rig, n, &command); n++) {
        printf("%s  %2u, %2u  ", n ? "" : "Commands, for --at T:command.N=1:\n", (unsigned)command.minus_key,
               (unsigned)command.plus_key);
        put_plain(stdout, *command.description ? command.description : "(no description)");
        putchar('\n');
    }
}

int verb_info(const request *asked) {
    loader from = {0};
    path_list maps = list_maps(&from, asked->files[0].path);
    bool is_map = maps.count > 0, of_objects = is_scenery(&from, asked->files[0].path);
    free_paths(&maps);
    close_loader(&from);
    if (is_map)
        return describe_map(asked);
    if (of_objects)
        return describe_scenery(asked);
    rigsim_rig *rig = open_vehicle(&asked->files[0]);
    if (!rig)
        return EXIT_UNUSABLE;
    (asked->json ? put_info_json : put_info_text)(rig);
    rigsim_rig_release(rig);
    return EXIT_SUCCESS;
}
