#include "animation.h"

#include "export.h"
#include "morphs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TICKS_PER_FRAME 2 // often enough that a wheel turns less than half way round, up to 180 km/h
#define MOST_POSES 2e7    // frames times pieces, of all the actors
#define GROUND_MARGIN 30  // m of plane round all that moved

// One actor's part in it.
typedef struct performance {
    uint32_t file;
    rigsim_actor actor;
    float *poses;        // for each piece, of each frame
    morph_track *tracks; // for each mesh
} performance;

struct animation {
    const stage *set;
    looks map, *looks; // for each FILE, and each rig that the map places
    performance *actors;
    uint32_t rig_count, actor_count;
    size_t frames, most_frames;
    double low[3], high[3]; // m
};

static void add_performance(animation *film, uint32_t file, rigsim_actor actor) {
    const looks *l = &film->looks[file];
    performance *p = &film->actors[film->actor_count++];
    *p = (performance){file, actor,
                       new_array(l->info.piece_count * film->most_frames + 1, sizeof(float[POSE_FLOATS])),
                       new_array((size_t)l->info.mesh_count + 1, sizeof *p->tracks)};
    for (uint32_t i = 0; i < l->info.mesh_count; i++)
        p->tracks[i] = (morph_track){.rest = l->info.vertices + l->meshes[i].first_vertex,
                                     .vertex_count = l->meshes[i].vertex_count};
}

animation *open_animation(const request *asked, const stage *set, uint64_t ticks) {
    uint32_t rigs = set->vehicle_count + set->placed_count;
    animation *film = new_array(1, sizeof *film);
    *film = (animation){.set = set,
                        .rig_count = rigs,
                        .looks = new_array(rigs, sizeof *film->looks),
                        .actors = new_array(set->actor_count, sizeof *film->actors),
                        .most_frames = (size_t)(ticks / TICKS_PER_FRAME) + 1,
                        .low = {INFINITY, INFINITY, INFINITY},
                        .high = {-INFINITY, -INFINITY, -INFINITY}};
    double poses = 0;
    for (uint32_t i = 0; i < film->rig_count; i++) {
        film->looks[i] = read_looks(set->vehicles[i].file, set->vehicles[i].rig, NULL);
        poses += (double)film->most_frames * film->looks[i].info.piece_count * set->vehicles[i].file->copies;
    }
    if (poses > MOST_POSES) {
        complain("this run is too much to record in", asked->gltf, "; give fewer --seconds or --copies");
        close_animation(film);
        return NULL;
    }
    for (uint32_t i = 0; i < film->rig_count; i++)
        for (uint32_t copy = 0; copy < set->vehicles[i].file->copies && set->vehicles[i].actors[copy]; copy++)
            add_performance(film, i, set->vehicles[i].actors[copy]);
    if (set->terrain)
        film->map = read_looks(asked->files, NULL, set->terrain);
    return film;
}

// A quaternion and its negative are one rotation, but players blend between the numbers.
static void follow_on(float *rotation, const float *before) {
    float agreement = 0;
    for (int i = 0; i < 4; i++)
        agreement += rotation[i] * before[i];
    for (int i = 0; i < 4 && agreement < 0; i++)
        rotation[i] = -rotation[i];
}

static void record_actor(animation *film, performance *p) {
    looks *l = &film->looks[p->file];
    pose_looks(l, film->set->world, p->actor, NULL);
    for (size_t i = 0; i < l->info.piece_count; i++) {
        const rigsim_placement *placed = &l->placements[l->pieces[i].placement];
        float *pose = p->poses + (i * film->most_frames + film->frames) * POSE_FLOATS;
        decompose(placed->matrix, placed->level, pose);
        if (film->frames)
            follow_on(pose + POSE_ROTATION, pose + POSE_ROTATION - POSE_FLOATS);
        const rigsim_model_mesh *mesh = &l->meshes[l->pieces[i].mesh];
        morph_track *track = &p->tracks[l->pieces[i].mesh];
        if (mesh_bends(l, mesh) && is_exported(l, &l->pieces[i]) && track->frames == film->frames)
            record_shape(track, l->vertices + mesh->first_vertex, film->most_frames);
    }
    rigsim_actor_state state = actor_state(film->set->world, p->actor);
    for (int axis = 0; axis < 3; axis++) {
        film->low[axis] = fmin(film->low[axis], state.position[axis]);
        film->high[axis] = fmax(film->high[axis], state.position[axis]);
    }
}

void record_animation(animation *film, uint64_t tick) {
    if (tick % TICKS_PER_FRAME || film->frames == film->most_frames)
        return;
    for (uint32_t i = 0; i < film->actor_count; i++)
        record_actor(film, &film->actors[i]);
    film->frames++;
}

static void add_channel(gltf *doc, uint32_t node, const char *path, uint32_t times, uint32_t values) {
    uint32_t sampler = gltf_item(doc, GLTF_SAMPLERS);
    gltf_print(doc, GLTF_SAMPLERS, "{\"input\":%u,\"output\":%u%s}", (unsigned)times, (unsigned)values,
               strcmp(path, "scale") ? "" : ",\"interpolation\":\"STEP\"");
    gltf_item(doc, GLTF_CHANNELS);
    gltf_print(doc, GLTF_CHANNELS, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}",
               (unsigned)sampler, (unsigned)node, path);
}

static void add_moving_piece(gltf *doc, const animation *film, gltf_model *model, const performance *p,
                             size_t index, uint32_t times) {
    const rigsim_model_piece *piece = &model->looks->pieces[index];
    const float *poses = p->poses + index * film->most_frames * POSE_FLOATS;
    size_t frames = film->frames, shown = 0;
    for (size_t frame = 0; frame < frames; frame++)
        shown += poses[frame * POSE_FLOATS + POSE_SCALE] != 0;
    if (!shown || !is_exported(model->looks, piece))
        return;
    morph_track *track = &p->tracks[piece->mesh];
    float *weights = track->morphs.count ? settle_morphs(track) : NULL;
    uint32_t node = add_piece(doc, model, piece, poses, weights ? &track->morphs : NULL, weights);
    add_channel(doc, node, "translation", times, gltf_floats(doc, poses, frames, 3, POSE_FLOATS, false));
    add_channel(doc, node, "rotation", times,
                gltf_floats(doc, poses + POSE_ROTATION, frames, 4, POSE_FLOATS, false));
    if (shown < frames)
        add_channel(doc, node, "scale", times,
                    gltf_floats(doc, poses + POSE_SCALE, frames, 3, POSE_FLOATS, false));
    if (weights)
        add_channel(doc, node, "weights", times,
                    gltf_floats(doc, weights, frames * track->morphs.count, 1, 1, false));
    free(weights);
}

static void add_actors(gltf *doc, const animation *film) {
    float *seconds = new_array(film->frames, sizeof *seconds);
    for (size_t frame = 0; frame < film->frames; frame++)
        seconds[frame] = (float)((double)frame * TICKS_PER_FRAME / TICKS_PER_SECOND);
    uint32_t times = gltf_floats(doc, seconds, film->frames, 1, 1, false);
    free(seconds);
    const performance *p = film->actors;
    for (uint32_t file = 0; file < film->rig_count; file++) {
        gltf_model model = open_gltf_model(&film->looks[file]);
        for (; p < film->actors + film->actor_count && p->file == file; p++) {
            uint32_t first = doc->lists[GLTF_NODES].count;
            for (size_t i = 0; i < model.looks->info.piece_count; i++)
                add_moving_piece(doc, film, &model, p, i, times);
            add_root(doc, name_of(film->set->vehicles[file].rig), first);
        }
        close_gltf_model(&model);
    }
}

static void add_level(gltf *doc, const animation *film, const char *name, const float colour[4],
                      double height) {
    float corners[4][3];
    for (int i = 0; i < 4; i++) {
        corners[i][0] = (float)(i % 2 ? film->high[0] + GROUND_MARGIN : film->low[0] - GROUND_MARGIN);
        corners[i][1] = (float)height;
        corners[i][2] = (float)(i / 2 ? film->high[2] + GROUND_MARGIN : film->low[2] - GROUND_MARGIN);
    }
    add_plane(doc, name, colour, (const float(*)[3])corners);
}

bool write_animation(animation *film, FILE *out) {
    static const float CONCRETE[4] = {0.3f, 0.3f, 0.29f, 1}, WATER[4] = {0.02f, 0.12f, 0.25f, 0.7f};
    gltf doc = {0};
    if (film->frames)
        add_actors(&doc, film);
    if (film->set->terrain)
        add_still_model(&doc, &film->map, map_info(film->set->terrain).name);
    if (!film->set->terrain && film->frames)
        add_level(&doc, film, "ground", CONCRETE, film->set->ground);
    if (!film->set->terrain && film->set->water.given && film->frames)
        add_level(&doc, film, "water", WATER, film->set->water.value[0]);
    return write_gltf(&doc, out);
}

void close_animation(animation *film) {
    if (!film)
        return;
    for (performance *p = film->actors; p < film->actors + film->actor_count; p++) {
        for (uint32_t i = 0; i < film->looks[p->file].info.mesh_count; i++)
            free_morphs(&p->tracks[i]);
        free(p->tracks);
        free(p->poses);
    }
    for (uint32_t i = 0; i < film->rig_count; i++)
        close_looks(&film->looks[i]);
    close_looks(&film->map);
    free(film->looks);
    free(film->actors);
    free(film);
}
