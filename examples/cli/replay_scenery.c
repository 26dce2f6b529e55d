// The scenery of a replay: strips as their two edges, thermals as circles, and the rest as posts.
#include "replay.h"

#include <math.h>

#define SIGHT 1500.0 // m from the paths within which objects are drawn
#define MOST_OBJECTS 2000
#define PIECE 10.0 // m of a strip in one piece
#define MOST_PIECES 100

static bool is_in_sight(const replay *film, const rigsim_scenery_object *object) {
    double reach = SIGHT + fabs(object->length);
    return object->position[0] > film->low[0] - reach && object->position[0] < film->high[0] + reach &&
           object->position[2] > film->low[2] - reach && object->position[2] < film->high[2] + reach;
}

static void put_edges(const replay *film, const rigsim_scenery_object *object) {
    int pieces = 1 + (int)fmin(fabs(object->length) / PIECE + 8 * fabs(object->turn), MOST_PIECES);
    double step = object->length / pieces, x = object->position[0], z = object->position[2];
    if (object->type >= RIGSIM_OBJECT_PATCH) // a rectangle is centred
        x -= cos(object->angle) * object->length / 2, z += sin(object->angle) * object->length / 2;
    fputs(",\"edges\":[", film->out);
    for (int i = 0; i <= pieces; i++) {
        double heading = object->angle + object->turn * i / pieces, y = 0;
        double dx = sin(heading) * object->width / 2, dz = cos(heading) * object->width / 2;
        ground_height(film->set, x, z, &y);
        y += object->type == RIGSIM_OBJECT_TRACK ? object->position[1] : 0;
        fprintf(film->out, "%s[[%.2f,%.2f,%.2f],[%.2f,%.2f,%.2f]]", i ? "," : "", x - dx, y, z - dz, x + dx,
                y, z + dz);
        heading += object->turn / pieces / 2;
        x += step * cos(heading), z -= step * sin(heading);
    }
    fputc(']', film->out);
}

void put_replay_scenery(const replay *film) {
    const stage *set = film->set;
    rigsim_scenery_object object;
    fputs(",\"scenery\":[", film->out);
    for (uint32_t i = 0, shown = 0;
         shown < MOST_OBJECTS && !rigsim_scenery_get_object(set->scenery, i, &object, sizeof object); i++) {
        if (!is_in_sight(film, &object))
            continue;
        double at[3], rotation[4];
        require(rigsim_site_get_pose(set->world, set->site, i, at, rotation), "read the scenery");
        fprintf(film->out, "%s{\"type\":\"%s\",\"at\":[%.2f,%.2f,%.2f],\"angle\":%.3f,\"radius\":%.6g",
                shown++ ? "," : "", object.type_name, at[0], at[1], at[2],
                2 * atan2(rotation[1], rotation[3]), object.outer_radius);
        if (object.type >= RIGSIM_OBJECT_ROAD && object.type <= RIGSIM_OBJECT_DARK_RUNWAY)
            put_edges(film, &object);
        fputc('}', film->out);
    }
    fputc(']', film->out);
}
