// The fixed part of a replay: the shape of each rig, and the ground.
#include "replay.h"

#include "inputs.h"

#include <math.h>

#define GROUND_MARGIN 60.0     // m of terrain round the paths
#define GROUND_SPACING 2.0     // m, at the finest
#define GROUND_SAMPLES 40000.0 // at most, roughly

static void put_beams(FILE *out, const rigsim_desc *desc) {
    rigsim_beam beam;
    fputs(",\"beams\":[", out);
    for (uint32_t i = 0; !rigsim_desc_get(desc, RIGSIM_TABLE_BEAMS, i, &beam, sizeof beam); i++)
        fprintf(out, "%s%u,%u", i ? "," : "", (unsigned)beam.a, (unsigned)beam.b);
    fputc(']', out);
}

static void put_triangles(FILE *out, const rigsim_desc *desc) {
    rigsim_triangle face;
    fputs(",\"triangles\":[", out);
    for (uint32_t i = 0; !rigsim_desc_get(desc, RIGSIM_TABLE_TRIANGLES, i, &face, sizeof face); i++)
        fprintf(out, "%s[%u,%u,%u]", i ? "," : "", (unsigned)face.nodes[0], (unsigned)face.nodes[1],
                (unsigned)face.nodes[2]);
    fputc(']', out);
}

static void put_treads(FILE *out, const rigsim_desc *desc) {
    rigsim_wheel wheel;
    fputs(",\"treads\":[", out);
    for (uint32_t i = 0; !rigsim_desc_get(desc, RIGSIM_TABLE_WHEELS, i, &wheel, sizeof wheel); i++) {
        const uint32_t *ring = rigsim_desc_indices(desc, &wheel.ring);
        fputs(i ? ",[" : "[", out);
        for (uint32_t j = 0; j < wheel.ring.count; j++)
            fprintf(out, "%s%u", j ? "," : "", (unsigned)ring[j]);
        fputc(']', out);
    }
    fputc(']', out);
}

static void put_rig(FILE *out, const rigsim_rig *rig) {
    rigsim_rig_info info = info_of(rig);
    fputs("{\"name\":", out);
    put_json(out, name_of(rig));
    fprintf(out, ",\"nodes\":%u,\"mass\":%.6g,\"fullStress\":%.6g", (unsigned)info.node_count, info.mass,
            full_stress(&info));
    put_beams(out, rigsim_rig_desc(rig));
    put_triangles(out, rigsim_rig_desc(rig));
    put_treads(out, rigsim_rig_desc(rig));
    fputc('}', out);
}

// Heights on a grid that covers where the actors went, row by row along +z; null where there is no ground.
static void put_terrain(const replay *film) {
    double x = film->low[0] - GROUND_MARGIN, z = film->low[2] - GROUND_MARGIN;
    double width = film->high[0] + GROUND_MARGIN - x, depth = film->high[2] + GROUND_MARGIN - z;
    double spacing = ceil(fmax(GROUND_SPACING, sqrt(width * depth / GROUND_SAMPLES)));
    unsigned columns = (unsigned)(width / spacing) + 2, rows = (unsigned)(depth / spacing) + 2;
    fprintf(film->out, ",\"terrain\":{\"x\":%.2f,\"z\":%.2f,\"spacing\":%.0f,\"columns\":%u,\"heights\":[", x,
            z, spacing, columns);
    for (unsigned row = 0; row < rows; row++) {
        for (unsigned column = 0; column < columns; column++) {
            double height;
            fputs(row || column ? "," : "", film->out);
            if (ground_height(film->set, x + spacing * column, z + spacing * row, &height))
                fprintf(film->out, "%.2f", height);
            else
                fputs("null", film->out);
        }
    }
    fputs("]}", film->out);
}

// Whether a shown actor is the first of its vehicle.
static bool brings_rig(const replay *film, uint32_t shown) {
    return film->actors[shown].handle == *film->set->vehicles[film->actors[shown].vehicle].actors;
}

void put_replay_scene(const replay *film) {
    const stage *set = film->set;
    FILE *out = film->out;
    fprintf(out, "{\"frameSeconds\":%.2f,\"actorsInWorld\":%u,\"ground\":%.3f",
            (double)film->ticks_per_frame / TICKS_PER_SECOND, (unsigned)set->actor_count, set->ground);
    if (set->water.given)
        fprintf(out, ",\"water\":%.3f", set->water.value[0]);
    if (set->terrain)
        put_terrain(film);
    if (set->has_objects)
        put_replay_solids(film);
    if (set->site)
        put_replay_scenery(film);
    // The first copies come first, so each FILE that is shown keeps its number. A map's rigs follow those.
    uint32_t rig_count = 0;
    fputs(",\"actors\":[", out);
    for (uint32_t i = 0; i < film->actor_count; i++)
        fprintf(out, "%s%u", i ? "," : "",
                (unsigned)(brings_rig(film, i) ? rig_count++ : film->actors[i].vehicle));
    fputs("],\"rigs\":[", out);
    for (uint32_t i = 0; i < film->actor_count; i++) {
        if (!brings_rig(film, i))
            continue;
        fputs(i ? "," : "", out);
        put_rig(out, set->vehicles[film->actors[i].vehicle].rig);
    }
    fputs("]}", out);
}
