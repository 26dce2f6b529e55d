// Which updates a puppet accepts, and when it shows them.
#include "base/float_mode.h"
#include "world/net/puppet.h"

#include <rigsim/machinery.h>
#include <rigsim/network.h>
#include <rigsim/powertrain.h>
#include <string.h>

// The sender's clock is taken from the fastest updates. A slower one puts it back by these shares of its
// lateness: a little, for drift, or more if it is so late that the route must have changed.
static const double DRIFT_SHARE = 0.01, REROUTED_SHARE = 0.25;
static const double REROUTED = 0.1;    // s, or the delay if that is more
static const double LOST_TIME = 0.5;   // s by which the clock or the playhead is so wrong that it is set anew
static const double CATCHING_UP = 0.5; // s in which the playhead makes up most of a smaller error
static const double MOST_HASTE = 0.1;  // by which it may run fast or slow for that
static const double EARLIEST = 2;      // s ahead of the clock, beyond which an update is in doubt
static const double LATEST =
    5; // s behind the newest: no line is so slow, so it may be of a new owner's clock
static const double LONGEST_WAIT = 1e5; // s at which both stop, well within the range of stamps
static const uint32_t PATIENCE = 50;    // ticks of silence, after which one that is in doubt is believed

static const float SLIGHT_ERROR = 0.1f;  // m, which is simply made up in a tick
static const float GROSS_ERROR = 4;      // m, and as far as it goes in...
static const float GROSS_SECONDS = 0.1f; // ...this time: it jumps, and does not sweep through what is between
// What motion cannot explain between two keyframes, besides their changes of velocity.
static const float LEAP_DISTANCE = 1, LEAP_ANGLE = 0.7f; // m and rad
static const float LEAP_ACCELERATION = 5;                // m/s^2 and rad/s^2

static double delay_of(const rs_actor *actor) {
    return actor->controls.requested[actor->rig->first_control[RIGSIM_CONTROL_PUPPET_DELAY]];
}

// ---- the queue

static size_t offset_of(const rs_puppet *puppet, uint32_t index) {
    size_t offset = 0;
    for (uint32_t i = 0; i < index; i++)
        offset += puppet->queue[i].size;
    return offset;
}

static void dequeue(rs_puppet *puppet, uint32_t index) {
    size_t start = offset_of(puppet, index), end = start + puppet->queue[index].size;
    memmove(puppet->bytes + start, puppet->bytes + end, offset_of(puppet, puppet->count) - end);
    memmove(&puppet->queue[index], &puppet->queue[index + 1], (--puppet->count - index) * sizeof(rs_queued));
}

// The first that is no older.
static uint32_t place_in_queue(const rs_puppet *puppet, uint32_t stamp) {
    uint32_t index = 0;
    while (index < puppet->count && rs_seconds_between(puppet->queue[index].stamp, stamp) > 0)
        index++;
    return index;
}

// When it is full, the oldest that are waiting give way.
static void enqueue(rs_actor *actor, rs_queued entry, const void *bytes) {
    rs_puppet *puppet = actor->puppet;
    while (puppet->count == RS_QUEUE_LENGTH ||
           offset_of(puppet, puppet->count) + entry.size > rs_queue_capacity(actor->rig))
        dequeue(puppet, puppet->held);
    uint32_t index = place_in_queue(puppet, entry.stamp);
    size_t start = offset_of(puppet, index);
    memmove(puppet->bytes + start + entry.size, puppet->bytes + start,
            offset_of(puppet, puppet->count) - start);
    memcpy(puppet->bytes + start, bytes, entry.size);
    memmove(&puppet->queue[index + 1], &puppet->queue[index], (puppet->count++ - index) * sizeof entry);
    puppet->queue[index] = entry;
}

// ---- taking updates up

// As after a teleport or a repair.
static bool is_leap(const rs_keyframe *from, const rs_keyframe *to) {
    float seconds = (float)rs_seconds_between(from->head.stamp, to->head.stamp);
    float unseen = LEAP_ACCELERATION * seconds * seconds;
    rs_vec travel = rs_scale(rs_midpoint(from->velocity, to->velocity), seconds);
    float stray = rs_distance(rs_point_sub(to->position, from->position), travel);
    double likeness = 0;
    for (uint32_t i = 0; i < 4; i++)
        likeness += from->rotation[i] * to->rotation[i];
    float turn = RS_HALF_TURN - 2 * (float)rs_asin(fabs(likeness));
    return stray > LEAP_DISTANCE + rs_distance(from->velocity, to->velocity) * seconds + unseen ||
           turn > LEAP_ANGLE + (rs_length(from->spin) + rs_length(to->spin)) * seconds + unseen;
}

static void take_fates(rs_actor *actor) {
    actor->debris.count = 0;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        actor->debris.fates[node] = actor->puppet->to.fates[node];
        actor->debris.count += rs_node_has_come_off(actor, node);
    }
}

// Makes the first that is waiting the keyframe to go to. Gives whether the puppet must jump there.
static bool take_next(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    if (puppet->held > 1) {
        dequeue(puppet, 0);
        puppet->held--;
    }
    const unsigned char *bytes = puppet->bytes + offset_of(puppet, puppet->held);
    uint32_t size = puppet->queue[puppet->held].size;
    rs_keyframe room = puppet->from;
    puppet->from = puppet->to;
    puppet->to = room;
    rs_log unheard = {.report = NULL}; // it was checked as it came
    rs_bit_reader in;
    bool is_mended;
    rs_read_update(actor, bytes, size, &unheard, &puppet->to, &is_mended);
    if (is_mended)
        rs_puppet_mend(actor);
    rs_open_update(actor->rig, bytes, size, &unheard, &puppet->to.head, &in);
    rs_take_condition(&in, actor, puppet->to.head.page);
    take_fates(actor);
    bool leaps = !puppet->held || is_mended || is_leap(&puppet->from, &puppet->to);
    if (puppet->held && leaps)
        dequeue(puppet, 0);
    else
        puppet->held++;
    return leaps;
}

// Needles go evenly to what the next keyframe has.
static void move_needles(rs_actor *actor, float share) {
    rs_puppet *puppet = actor->puppet;
    for (uint32_t i = 0; i < actor->rig->updates->reading_count; i++)
        puppet->readings[i] = share < 1
                                  ? rs_snap(rs_mix(puppet->readings[i], puppet->next_readings[i], share))
                                  : puppet->next_readings[i];
    // What is drawn reads these two from the bus.
    actor->bus.steering = rs_limit(rs_reading(actor, RIGSIM_SIGNAL_STEERING, 0), 1);
    actor->bus.pump_ready = rs_reading(actor, RIGSIM_SIGNAL_ENGINE_RUNNING, 0) != 0;
}

// ---- time

// The first puppet of its link group, which has been through this tick already. A few milliseconds between
// the two would open their hitch by a hand's breadth.
static const rs_puppet *leader_of(const rs_actor *actor) {
    uint32_t slot = actor->bus.link_group - 1;
    const rs_actor *leader = slot < actor->slot ? actor->scene->actors[slot] : NULL;
    return leader && leader->puppet && leader->puppet->held ? leader->puppet : NULL;
}

static double next_playhead(const rs_actor *actor) {
    const rs_puppet *puppet = actor->puppet, *leader = leader_of(actor);
    const double tick = RS_TICK_SECONDS, wanted = puppet->clock - delay_of(actor);
    double steady = puppet->playhead + tick, error = wanted - steady;
    if (leader && fabs(rs_playhead_of(leader, puppet) - wanted) < 2 * LOST_TIME)
        return rs_playhead_of(leader, puppet);
    if (fabs(error) > LOST_TIME)
        return wanted;
    return steady + tick * rs_clamp_double(error / CATCHING_UP, -MOST_HASTE, MOST_HASTE);
}

void rs_puppet_advance(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    if (!puppet->held)
        return;
    const double tick = RS_TICK_SECONDS, before = puppet->playhead;
    puppet->silent_ticks += puppet->silent_ticks < PATIENCE;
    puppet->clock = rs_clamp_double(puppet->clock + tick, -LONGEST_WAIT, LONGEST_WAIT);
    puppet->playhead = next_playhead(actor);
    bool was_wrong = fabs(puppet->playhead - before - tick) > 2 * MOST_HASTE * tick, leaps = false;
    while (puppet->held < puppet->count && puppet->playhead > rs_time_of(puppet, &puppet->to)) {
        was_wrong |= before > rs_time_of(puppet, &puppet->to);
        leaps |= take_next(actor);
    }
    double left = rs_time_of(puppet, &puppet->to) - puppet->playhead;
    move_needles(actor, left > 0 && !leaps ? (float)(tick / (tick + left)) : 1);
    float error = rs_puppet_error(actor);
    if (leaps || !(error < GROSS_ERROR + GROSS_SECONDS * rs_length(puppet->to.velocity))) {
        // Between ticks the playhead is of the one that has ended.
        double playhead = puppet->playhead;
        puppet->playhead -= tick;
        rs_puppet_place(actor);
        puppet->playhead = playhead;
    } else if (was_wrong || error > SLIGHT_ERROR) {
        puppet->blend_ticks = RS_BLEND_TICKS;
    }
}

static void set_clock(rs_actor *actor, rs_update_head head) {
    rs_puppet *puppet = actor->puppet;
    double newer = rs_seconds_between(puppet->newest.stamp, head.stamp);
    puppet->newest = head;
    puppet->silent_ticks = 0;
    puppet->clock -= newer;
    puppet->playhead -= newer;
    double lateness = puppet->clock - (double)rs_rest_of_tick(actor->scene->step);
    if (lateness < 0 || lateness > LOST_TIME)
        puppet->clock -= lateness;
    else
        puppet->clock -=
            lateness * (lateness > REROUTED && lateness > delay_of(actor) ? REROUTED_SHARE : DRIFT_SHARE);
}

// ---- arrivals

typedef enum verdict {
    IGNORE,
    QUEUE,
    START_AFRESH,
} verdict;

// Numbers go up even when the sender's time goes back, as on loading a save: that tells it from a late
// update.
static verdict judge(const rs_puppet *puppet, rs_update_head head) {
    if (!puppet->held)
        return START_AFRESH;
    double newer = rs_seconds_between(puppet->newest.stamp, head.stamp);
    uint16_t gained = (uint16_t)(head.number - puppet->newest.number);
    bool was_sent_before = gained > INT16_MAX;
    if (head.sender != puppet->newest.sender || (was_sent_before && (newer > 0 || newer < -LATEST)) ||
        newer > puppet->clock + EARLIEST)
        return puppet->silent_ticks >= PATIENCE ? START_AFRESH : IGNORE;
    if (newer < 0 && gained && !was_sent_before)
        return START_AFRESH;
    uint32_t index = place_in_queue(puppet, head.stamp);
    bool is_doubled = index < puppet->count && puppet->queue[index].stamp == head.stamp;
    return index < puppet->held || is_doubled ? IGNORE : QUEUE;
}

static void start_afresh(rs_actor *actor, rs_update_head head, const void *bytes, uint32_t size) {
    rs_puppet *puppet = actor->puppet;
    puppet->count = puppet->held = puppet->silent_ticks = 0;
    puppet->newest = head;
    puppet->clock = rs_rest_of_tick(actor->scene->step);
    puppet->playhead = puppet->clock - delay_of(actor);
    enqueue(actor, (rs_queued){head.stamp, size}, bytes);
    take_next(actor);
    move_needles(actor, 1);
    rs_puppet_place(actor);
}

static rigsim_status follow(rs_actor *actor, const void *bytes, uint64_t size, rs_log *log) {
    rs_puppet *puppet = actor->puppet ? actor->puppet : rs_puppet_create(actor);
    bool is_mended;
    if (!puppet)
        return RIGSIM_ERROR_MEMORY;
    if (!rs_read_update(actor, bytes, size, log, &puppet->spare, &is_mended)) {
        if (!actor->puppet)
            rs_puppet_free(actor, puppet);
        return rs_log_status(log);
    }
    if (!actor->puppet) {
        actor->puppet = puppet;
        rs_puppet_mend(actor);
    }
    rs_update_head head = puppet->spare.head;
    verdict outcome = judge(puppet, head);
    if (outcome == START_AFRESH)
        start_afresh(actor, head, bytes, (uint32_t)size);
    if (outcome != QUEUE)
        return RIGSIM_OK;
    enqueue(actor, (rs_queued){head.stamp, (uint32_t)size}, bytes);
    if (rs_seconds_between(puppet->newest.stamp, head.stamp) > 0)
        set_clock(actor, head);
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_follow_update(rigsim_world *world, rigsim_actor handle, const void *bytes,
                                         uint64_t size, rigsim_report **report) {
    rs_actor *actor;
    rigsim_status status = bytes ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    if (actor->mode != RIGSIM_MODE_KINEMATIC)
        return RIGSIM_ERROR_UNSUPPORTED;
    rs_log log = {.report = report, .allocator = actor->scene->allocator};
    rs_float_mode host = rs_float_mode_enter();
    status = follow(actor, bytes, size, &log);
    rs_float_mode_leave(host);
    return status;
}
