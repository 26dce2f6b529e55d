// Puppets: kinematic actors that follow updates.
//
// Updates wait in a queue, as they came, until the playhead reaches them. Two are held as keyframes, and the
// puppet is shown between those; with nothing in hand it goes on from the last, and then comes to a stop.
#ifndef RS_WORLD_NET_PUPPET_H
#define RS_WORLD_NET_PUPPET_H

#include "world/net/update.h"

enum {
    RS_QUEUE_LENGTH = 32,
    RS_BLEND_TICKS = 30, // in which a wrong guess is made good
};

typedef struct rs_queued {
    uint32_t stamp, size;
} rs_queued;

// How a rotor is being shown.
typedef struct rs_phase {
    float angle, rate; // rad at the end of this tick, and rad/s until then
} rs_phase;

typedef struct rs_puppet {
    // In order of time. The first `held` of them are the keyframes: 1 or 2, or 0 before any has come.
    rs_queued queue[RS_QUEUE_LENGTH];
    unsigned char *bytes; // of those, end to end
    uint32_t count, held;
    rs_keyframe from, to; // `from` counts only while two are held
    rs_keyframe spare;    // scratch

    // Times are s after the newest update was made, as they will be at the end of this tick.
    rs_update_head newest;
    double clock;    // the sender's, as its fastest updates tell it
    double playhead; // what is shown
    uint32_t silent_ticks;

    uint32_t blend_ticks; // for which it is still making up for a wrong guess
    uint32_t period;      // steps between aimings of the rotors
    rs_phase *phases;
    float *readings, *next_readings; // the relayed signals as shown, and as `to` has them
    uint32_t *as_they_lie;           // a bit for each beam whose rest length is taken to be its length
    size_t block_bytes;
} rs_puppet;

extern const rs_family rs_puppet_family;

static inline double rs_seconds_between(uint32_t from, uint32_t to) {
    uint32_t ahead = to - from;
    return (ahead <= INT32_MAX ? (double)ahead : -(double)(from - to)) / RIGSIM_STEPS_PER_SECOND;
}

static inline double rs_time_of(const rs_puppet *puppet, const rs_keyframe *frame) {
    return rs_seconds_between(puppet->newest.stamp, frame->head.stamp);
}

// Where another puppet's playhead is by this one's clock, if both follow the same world.
static inline double rs_playhead_of(const rs_puppet *other, const rs_puppet *puppet) {
    return other->playhead + rs_seconds_between(puppet->newest.stamp, other->newest.stamp);
}

// s that are left of the tick in progress; 0 between ticks.
static inline float rs_rest_of_tick(uint64_t step) {
    return (float)((RIGSIM_STEPS_PER_TICK - step % RIGSIM_STEPS_PER_TICK) % RIGSIM_STEPS_PER_TICK) *
           RS_STEP_SECONDS;
}

// ---- puppet.c

// An empty one, which no actor has yet. NULL if out of memory.
rs_puppet *rs_puppet_create(const rs_actor *actor);
void rs_puppet_free(const rs_actor *actor, rs_puppet *puppet);

// Ends an actor's following, if it is a puppet, and no more.
void rs_puppet_drop(rs_actor *actor);

// Makes a puppet's body as good as new, and leaves its nodes to be placed.
void rs_puppet_mend(rs_actor *actor);

// Checks all of an update, and reads its shape. Sets *is_mended if the sender has lost damage.
bool rs_read_update(rs_actor *actor, const void *bytes, uint64_t size, rs_log *log, rs_keyframe *frame,
                    bool *is_mended);

size_t rs_queue_capacity(const rigsim_rig *rig);

// ---- playback.c

// Between ticks, for each puppet in the order of their slots: moves the playhead, and takes up what it has
// reached.
void rs_puppet_advance(rs_actor *actor);

// ---- motion.c

// Puts the nodes where the playhead has them, with no way between. Not while islands are being stepped.
void rs_puppet_place(rs_actor *actor);

// m from the body to where it should have been as this tick began.
float rs_puppet_error(const rs_actor *actor);

// Gives the nodes their velocities for this tick.
void rs_puppet_tick(rs_actor *actor);

// Takes it through steps of one tick, from actor->step on.
void rs_puppet_step(rs_actor *actor, uint32_t steps);

// Gives the rotors' nodes their true places and velocities, in place of those along a chord.
void rs_puppet_true_rotors(rs_actor *actor);

// ---- takeover.c

// Makes it fit to be stepped as a live actor, and ends its following.
void rs_take_over(rs_actor *actor);

#endif
