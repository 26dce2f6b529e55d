// rigsim keys: the library's table of controls and signals.
#include "inputs.h"

#include <stdlib.h>

// `count` is how many indices a rig has, or 0 if no rig was named.
static void put_key_json(const rigsim_key_info *info, uint32_t count) {
    bool control = info->flags & RIGSIM_KEY_CONTROL;
    printf("  {\"name\": \"%s\", \"key\": %u, \"kind\": \"%s\", \"indexed\": %s", info->name,
           (unsigned)info->key, control ? "control" : "signal",
           info->flags & RIGSIM_KEY_INDEXED ? "true" : "false");
    if (count)
        printf(", \"count\": %u", (unsigned)count);
    if (control)
        printf(", \"min\": %g, \"max\": %g, \"initial\": %g", info->min, info->max, info->initial);
    fputs(", \"unit\": ", stdout);
    put_json(stdout, info->unit);
    fputs(", \"summary\": ", stdout);
    put_json(stdout, info->summary);
    putchar('}');
}

static void put_key_line(const rigsim_key_info *info, uint32_t count) {
    char name[96], range[96];
    if (count > 1)
        snprintf(name, sizeof name, "%s.0-%u", info->name, (unsigned)count - 1);
    else
        snprintf(name, sizeof name, "%s%s", info->name,
                 !count && info->flags & RIGSIM_KEY_INDEXED ? ".N" : "");
    if (info->flags & RIGSIM_KEY_CONTROL)
        snprintf(range, sizeof range, "%g to %g %s", info->min, info->max, info->unit);
    else
        snprintf(range, sizeof range, "%s", info->unit);
    printf("  %-28s %-16s %s\n", name, range, info->summary);
}

static void put_keys(const rigsim_rig *rig, uint32_t control_flag, bool json, unsigned *written) {
    rigsim_key_info info;
    for (uint32_t n = 0; rigsim_key_at(n, &info, sizeof info) == RIGSIM_OK; n++) {
        uint32_t count = rig ? rigsim_rig_key_count(rig, info.key) : 0;
        if ((info.flags & RIGSIM_KEY_CONTROL) != control_flag || (rig && !count))
            continue;
        if (json) {
            fputs((*written)++ ? ",\n" : "\n", stdout);
            put_key_json(&info, count);
        } else {
            put_key_line(&info, count);
        }
    }
}

int verb_keys(const request *asked) {
    rigsim_rig *rig = asked->file_count ? open_vehicle(&asked->files[0]) : NULL;
    if (asked->file_count && !rig)
        return EXIT_UNUSABLE;
    unsigned written = 0;
    fputs(asked->json ? "[" : "Controls, for `rigsim run --at`:\n", stdout);
    put_keys(rig, RIGSIM_KEY_CONTROL, asked->json, &written);
    fputs(asked->json ? "" : "\nSignals, for `rigsim run --signal`:\n", stdout);
    put_keys(rig, 0, asked->json, &written);
    fputs(asked->json ? "\n]\n" : "", stdout);
    rigsim_rig_release(rig);
    return EXIT_SUCCESS;
}
