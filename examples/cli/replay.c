// The frames of a replay. Each is a line of base64, which holds for each actor, little-endian:
//
//   3 float64  the centre of mass, in m
//   4 float32  speed, rpm, gear, and the metres in one unit of the node offsets
//   3 int16    for each node, its offset from the centre
//   1 int8     for each beam, the signed square root of its share of the full stress; -128 if it is gone
#include "replay.h"

#include "inputs.h"
#include "page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Long runs get fewer frames a second, and crowds fewer actors, to keep the page under about 8 MB.
#define FRAME_BUDGET 5500000 // bytes in all, before base64
#define WANTED_FRAMES 200    // actors are left out to keep this many
#define MIN_TICKS_PER_FRAME 2
#define MAP_RIG_SIGHT 300.0 // m from the start within which a map's rigs are shown
#define FRAME_HEAD_BYTES 40
#define BEAM_GONE (-128)
#define FULL_STRESS_PER_KG 4.0 // N/kg: a little under half of the rig's weight

double full_stress(const rigsim_rig_info *info) {
    return FULL_STRESS_PER_KG * info->mass;
}

static size_t frame_bytes(const rigsim_rig_info *info) {
    return FRAME_HEAD_BYTES + 6 * (size_t)info->node_count + info->beam_count;
}

// False if there is no room for it.
static bool show_actor(replay *film, uint32_t index, uint32_t copy, size_t *bytes) {
    const vehicle *group = &film->set->vehicles[index];
    replay_actor next = {group->actors[copy], index, info_of(group->rig)};
    if (*bytes > 0 && *bytes + frame_bytes(&next.info) > FRAME_BUDGET / WANTED_FRAMES)
        return false;
    *bytes += frame_bytes(&next.info);
    film->actors[film->actor_count++] = next;
    return true;
}

static bool starts_near_first(const stage *set, rigsim_actor actor) {
    rigsim_actor_state first = actor_state(set->world, *set->vehicles->actors),
                       own = actor_state(set->world, actor);
    return hypot(own.position[0] - first.position[0], own.position[2] - first.position[2]) < MAP_RIG_SIGHT;
}

// Takes the first copy of each FILE, then the second of each, and so on, and then a map's rigs. Gives the
// bytes in a frame.
static size_t choose_actors(replay *film) {
    const stage *set = film->set;
    size_t bytes = 0;
    for (uint32_t copy = 0, before = UINT32_MAX; film->actor_count != before; copy++) {
        before = film->actor_count;
        for (uint32_t i = 0; i < set->vehicle_count; i++)
            if (copy < set->vehicles[i].file->copies && !show_actor(film, i, copy, &bytes))
                return bytes;
    }
    for (uint32_t i = set->vehicle_count; i < set->vehicle_count + set->placed_count; i++)
        if (*set->vehicles[i].actors && starts_near_first(set, *set->vehicles[i].actors))
            show_actor(film, i, 0, &bytes);
    return bytes;
}

void open_replay(replay *film, FILE *out, const stage *set, uint64_t ticks) {
    *film = (replay){.out = out, .set = set};
    film->actors = new_array(set->actor_count, sizeof *film->actors);
    size_t bytes = choose_actors(film);
    double frames = fmax(1, floor(FRAME_BUDGET / (double)bytes));
    film->ticks_per_frame = (uint64_t)fmax(MIN_TICKS_PER_FRAME, ceil((double)ticks / frames));
    uint32_t nodes = 0, beams = 0;
    for (const replay_actor *actor = film->actors; actor < film->actors + film->actor_count; actor++) {
        nodes = actor->info.node_count > nodes ? actor->info.node_count : nodes;
        beams = actor->info.beam_count > beams ? actor->info.beam_count : beams;
    }
    film->frame = new_array(bytes, 1);
    film->positions = new_array(nodes, 3 * sizeof(float));
    film->beams = new_array(beams, sizeof *film->beams);
    for (int axis = 0; axis < 3; axis++) {
        film->low[axis] = INFINITY;
        film->high[axis] = -INFINITY;
    }
    fwrite(page_before_frames, 1, sizeof page_before_frames, out);
}

static void pack(unsigned char **at, uint64_t bits, int bytes) {
    for (int i = 0; i < bytes; i++)
        *(*at)++ = (unsigned char)(bits >> 8 * i);
}

static void pack_double(unsigned char **at, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    pack(at, bits, sizeof bits);
}

static void pack_float(unsigned char **at, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    pack(at, bits, sizeof bits);
}

static void pack_nodes(replay *film, const replay_actor *actor, const double centre[3], unsigned char **at) {
    const double to_centre[12] = {1, 0, 0, -centre[0], 0, 1, 0, -centre[1], 0, 0, 1, -centre[2]};
    require(rigsim_actor_read_positions(film->set->world, actor->handle, to_centre, film->positions, 0,
                                        actor->info.node_count),
            "read the nodes");
    float reach = 1; // m
    for (uint32_t i = 0; i < 3 * actor->info.node_count; i++)
        reach = fmaxf(reach, fabsf(film->positions[i]));
    float unit = reach / INT16_MAX;
    pack_float(at, unit);
    for (uint32_t i = 0; i < 3 * actor->info.node_count; i++)
        pack(at, (uint64_t)lroundf(film->positions[i] / unit), 2);
}

static void pack_beams(replay *film, const replay_actor *actor, unsigned char **at) {
    require(rigsim_actor_read_beams(film->set->world, actor->handle, film->beams, sizeof *film->beams,
                                    actor->info.beam_count),
            "read the beams");
    for (const rigsim_beam_state *beam = film->beams; beam < film->beams + actor->info.beam_count; beam++) {
        double share = fmin(1, fabsf(beam->stress) / full_stress(&actor->info));
        bool gone = beam->flags & (RIGSIM_BEAM_STATE_BROKEN | RIGSIM_BEAM_STATE_IDLE);
        pack(at, (uint64_t)(gone ? BEAM_GONE : lround(copysign(INT8_MAX * sqrt(share), beam->stress))), 1);
    }
}

static void put_base64(FILE *out, const unsigned char *bytes, size_t count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < count; at += 3) {
        size_t have = count - at < 3 ? count - at : 3;
        uint32_t group = 0;
        for (size_t i = 0; i < have; i++)
            group |= (uint32_t)bytes[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++)
            fputc(i <= have ? digits[group >> (18 - 6 * i) & 63] : '=', out);
    }
    fputc('\n', out);
}

void record_replay(replay *film, uint64_t tick) {
    if (tick % film->ticks_per_frame != 0)
        return;
    unsigned char *at = film->frame;
    for (const replay_actor *actor = film->actors; actor < film->actors + film->actor_count; actor++) {
        gauges now = read_gauges(film->set, actor->handle);
        if (film->set->has_objects && actor->vehicle < film->set->vehicle_count)
            mark_trail(film, now.position);
        for (int axis = 0; axis < 3; axis++) {
            pack_double(&at, now.position[axis]);
            film->low[axis] = fmin(film->low[axis], now.position[axis]);
            film->high[axis] = fmax(film->high[axis], now.position[axis]);
        }
        pack_float(&at, (float)now.speed);
        pack_float(&at, (float)now.rpm);
        pack_float(&at, (float)now.gear);
        pack_nodes(film, actor, now.position, &at);
        pack_beams(film, actor, &at);
    }
    put_base64(film->out, film->frame, (size_t)(at - film->frame));
}

void close_replay(replay *film) {
    fwrite(page_before_scene, 1, sizeof page_before_scene, film->out);
    put_replay_scene(film);
    fwrite(page_before_end, 1, sizeof page_before_end, film->out);
    free(film->actors);
    free(film->marks);
    free(film->frame);
    free(film->positions);
    free(film->beams);
}
