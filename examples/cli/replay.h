// Writes a run, as it goes, into one HTML page that replays it. page/recording.js reads what this writes.
#ifndef CLI_REPLAY_H
#define CLI_REPLAY_H

#include "stage.h"

typedef struct replay_actor {
    rigsim_actor handle;
    uint32_t vehicle;
    rigsim_rig_info info;
} replay_actor;

typedef struct replay {
    FILE *out;
    const stage *set;
    replay_actor *actors; // those that are shown
    uint32_t actor_count;
    uint64_t ticks_per_frame;
    double low[3], high[3]; // m: bounds of all that was recorded
    double (*marks)[2];     // m: x and z along the trails of the FILEs' actors
    size_t mark_count;
    // Room for one frame, and for the largest actor.
    unsigned char *frame;
    float *positions;
    rigsim_beam_state *beams;
} replay;

void open_replay(replay *film, FILE *out, const stage *set, uint64_t ticks);

// Call it at every tick: it keeps as many as fit.
void record_replay(replay *film, uint64_t tick);
void close_replay(replay *film);

// The force in a beam that gets the strongest colour, in N.
double full_stress(const rigsim_rig_info *info);

// Writes what does not change from frame to frame, as a JSON object.
void put_replay_scene(const replay *film);
void put_replay_scenery(const replay *film);
void put_replay_solids(const replay *film);

// Notes that an actor has been here, before the bounds take it in.
void mark_trail(replay *film, const double position[3]);

#endif
