// What `rigsim info` says of a scenery.
#include "info.h"
#include "inputs.h"

#include <stdlib.h>

static void put_object_json(const rigsim_scenery_object *o) {
    const struct {
        const char *name;
        double value;
    } fields[] = {{"size", o->size},
                  {"width", o->width},
                  {"length", o->length},
                  {"height", o->height},
                  {"range", o->range},
                  {"turn", o->turn},
                  {"count", o->count},
                  {"red", o->colour[0]},
                  {"green", o->colour[1]},
                  {"blue", o->colour[2]},
                  {"frame_rate", o->frame_rate},
                  {"inner_radius", o->inner_radius},
                  {"outer_radius", o->outer_radius},
                  {"speed", o->speed}};
    printf("{\"type\": \"%s\", \"name\": ", o->type_name);
    put_json(stdout, o->name);
    printf(", \"position\": [%.3f, %.3f, %.3f], \"angle\": %.9g, \"scale\": [%.9g, %.9g, %.9g], \"lit\": %s",
           o->position[0], o->position[1], o->position[2], o->angle, o->scale[0], o->scale[1], o->scale[2],
           o->flags & RIGSIM_OBJECT_LIT ? "true" : "false");
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (fields[i].value != 0)
            printf(", \"%s\": %.9g", fields[i].name, fields[i].value);
    putchar('}');
}

static void put_scenery_json(const rigsim_scenery *scenery, const rigsim_scenery_info *info) {
    printf(
        "{\"kind\": \"scenery\", \"origin\": [%.9g, %.9g], \"meridian\": %.9g, \"files\": %u, \"objects\": [",
        info->origin[0], info->origin[1], info->central_meridian, (unsigned)info->file_count);
    rigsim_scenery_object object;
    for (uint32_t i = 0; !rigsim_scenery_get_object(scenery, i, &object, sizeof object); i++) {
        fputs(i ? ", " : "", stdout);
        put_object_json(&object);
    }
    puts("]}");
}

static void put_scenery_text(const rigsim_scenery *scenery, const rigsim_scenery_info *info) {
    printf("Scenery about longitude %.9g, latitude %.9g\n  %-13s%u\n  %-13s%u\n", info->origin[0],
           info->origin[1], "files", (unsigned)info->file_count, "objects", (unsigned)info->object_count);
    const char *names[RIGSIM_OBJECT_SOUND + 1] = {0};
    unsigned counts[COUNT_OF(names)] = {0};
    rigsim_scenery_object object;
    for (uint32_t i = 0; !rigsim_scenery_get_object(scenery, i, &object, sizeof object); i++)
        if (object.type < COUNT_OF(names))
            names[object.type] = object.type_name, counts[object.type]++;
    for (size_t type = 0; type < COUNT_OF(names); type++)
        if (counts[type])
            printf("    %-13s%u\n", names[type], counts[type]);
}

int describe_scenery(const request *asked) {
    rigsim_scenery *scenery = open_scenery(asked, asked->files, asked->files->path);
    if (!scenery)
        return EXIT_UNUSABLE;
    rigsim_scenery_info info;
    require(rigsim_scenery_get_info(scenery, &info, sizeof info), "read the scenery");
    (asked->json ? put_scenery_json : put_scenery_text)(scenery, &info);
    rigsim_scenery_destroy(scenery);
    return EXIT_SUCCESS;
}
