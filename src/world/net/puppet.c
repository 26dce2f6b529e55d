// The life of a puppet's state. It is a block of its own, so other actors pay nothing for it.
#include "world/net/puppet.h"

#include "body/resume.h"
#include "world/world.h"

#include <rigsim/network.h>
#include <string.h>

enum {
    QUEUED_AT_WORST = 4, // updates of the greatest size; usual ones are a tenth of that
};

static const double LATEST_TIME = 1e7;   // s: beyond any that a clock or a playhead gets to
static const float FASTEST_PHASE = 1e5f; // rad/s

size_t rs_queue_capacity(const rigsim_rig *rig) {
    return QUEUED_AT_WORST * rs_most_update_bytes(rig);
}

static void carve_keyframe(const rigsim_rig *rig, rs_keyframe *frame, rs_carver *carver) {
    frame->places = RS_CARVE(carver, rs_vec, rig->node_count);
    frame->spokes = RS_CARVE(carver, rs_vec, rig->updates->spoke_count);
    frame->rotors = RS_CARVE(carver, rs_rotor_state, rig->updates->rotor_count);
    frame->fates = RS_CARVE(carver, uint8_t, rig->node_count);
}

static size_t carve(const rigsim_rig *rig, rs_puppet *puppet, void *block) {
    const rs_update_plan *plan = rig->updates;
    rs_carver carver = {block, sizeof *puppet};
    carve_keyframe(rig, &puppet->from, &carver);
    carve_keyframe(rig, &puppet->to, &carver);
    carve_keyframe(rig, &puppet->spare, &carver);
    puppet->phases = RS_CARVE(&carver, rs_phase, plan->rotor_count);
    puppet->readings = RS_CARVE(&carver, float, plan->reading_count);
    puppet->next_readings = RS_CARVE(&carver, float, plan->reading_count);
    puppet->as_they_lie = RS_CARVE(&carver, uint32_t, RS_WORDS_FOR(rig->beam_count));
    puppet->bytes = RS_CARVE(&carver, unsigned char, rs_queue_capacity(rig));
    return carver.used;
}

rs_puppet *rs_puppet_create(const rs_actor *actor) {
    size_t bytes = carve(actor->rig, &(rs_puppet){.count = 0}, NULL);
    rs_puppet *puppet = rs_allocate(&actor->scene->allocator, bytes);
    if (!puppet)
        return NULL;
    puppet->block_bytes = carve(actor->rig, puppet, puppet);
    puppet->period = RIGSIM_STEPS_PER_TICK;
    return puppet;
}

void rs_puppet_free(const rs_actor *actor, rs_puppet *puppet) {
    rs_release(&actor->scene->allocator, puppet, puppet->block_bytes);
}

void rs_puppet_drop(rs_actor *actor) {
    if (actor->puppet)
        rs_puppet_free(actor, actor->puppet);
    actor->puppet = NULL;
}

// Until its turn comes, a signal reads as it would on the actor as it is.
static void attach(rs_actor *actor, rs_puppet *puppet) {
    const rs_update_plan *plan = actor->rig->updates;
    for (uint32_t i = 0; i < plan->signal_count; i++)
        for (uint32_t index = 0, at = plan->signals[i].first; index < plan->signals[i].count; index++, at++)
            puppet->readings[at] = puppet->next_readings[at] = rs_reading(actor, plan->signals[i].key, index);
    actor->puppet = puppet;
}

void rs_puppet_mend(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    actor->puppet = NULL;
    rs_wake_neighbours(actor);
    RS_EACH_FAMILY(rs_families, release, (actor));
    rs_actor_restart(actor, &actor->spawn);
    actor->mode = RIGSIM_MODE_KINEMATIC;
    rs_settle_at_once(actor);
    memset(puppet->as_they_lie, 0, RS_WORDS_FOR(actor->rig->beam_count) * sizeof(uint32_t));
    attach(actor, puppet);
}

bool rs_read_update(rs_actor *actor, const void *bytes, uint64_t size, rs_log *log, rs_keyframe *frame,
                    bool *is_mended) {
    rs_bit_reader in;
    *is_mended = false;
    if (!rs_open_update(actor->rig, bytes, size, log, &frame->head, &in))
        return false;
    *is_mended = rs_check_condition(&in, actor, frame->head.page);
    rs_read_shape(&in, actor->rig, frame);
    for (uint32_t node = 0; actor->debris.count && node < actor->rig->node_count; node++)
        *is_mended |= frame->fates[node] < actor->debris.fates[node];
    if (in.failed)
        rs_log_error(log, (rs_place){"", 0, 0}, "mismatch",
                     "the update holds state that cannot be; it was altered after it was saved");
    return !in.failed;
}

// ---- signals

bool rs_puppet_signal(const rs_actor *actor, uint32_t key, uint32_t index, double *value) {
    const rs_update_plan *plan = actor->rig->updates;
    for (uint32_t i = 0; i < plan->signal_count; i++) {
        if (plan->signals[i].key == key && index < plan->signals[i].count) {
            *value = actor->puppet->readings[plan->signals[i].first + index];
            return true;
        }
    }
    return false;
}

static const rigsim_key_info KEYS[] = {
    RS_CONTROL(RIGSIM_CONTROL_PUPPET_DELAY, "puppet_delay", "s", 0, 0, 0.5, 0.15,
               "by which a puppet runs behind its updates"),
    RS_SIGNAL(RIGSIM_SIGNAL_PUPPET_RESERVE, "puppet_reserve", "s", 0,
              "of updates that a puppet has in hand; below 0 it is guessing"),
};

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    (void)key, (void)index;
    return actor->puppet ? (double)rs_rest_of_tick(actor->scene->step) - actor->puppet->playhead : 0;
}

// ---- snapshots

static void transfer_bytes(rs_archive *archive, unsigned char *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof(uint32_t)) {
        unsigned char part[sizeof(uint32_t)] = {0};
        size_t length = size - at < sizeof part ? size - at : sizeof part;
        memcpy(part, bytes + at, length);
        uint32_t word = rs_word_at(part);
        rs_archive_words(archive, &word, 1);
        rs_put_word(part, word);
        if (rs_archive_restoring(archive))
            memcpy(bytes + at, part, length);
    }
}

// The keyframes are read again from their updates. False if any in the queue will not do for this rig.
static bool reread_queue(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    const unsigned char *bytes = puppet->bytes;
    for (uint32_t i = 0; i < puppet->count; bytes += puppet->queue[i++].size) {
        rs_keyframe *frame = i >= puppet->held      ? &puppet->spare
                             : i + 1 < puppet->held ? &puppet->from
                                                    : &puppet->to;
        bool is_mended;
        if (!rs_read_update(actor, bytes, puppet->queue[i].size, &(rs_log){.report = NULL}, frame,
                            &is_mended))
            return false;
        puppet->queue[i].stamp = frame->head.stamp;
        puppet->newest = frame->head;
        if (i && !(rs_seconds_between(puppet->queue[i - 1].stamp, frame->head.stamp) > 0))
            return false;
    }
    return puppet->held <= puppet->count && (puppet->held || !puppet->count);
}

static void transfer_queue(rs_actor *actor, rs_archive *archive) {
    rs_puppet *puppet = actor->puppet;
    size_t used = 0;
    rs_archive_below(archive, &puppet->count, RS_QUEUE_LENGTH + 1);
    rs_archive_below(archive, &puppet->held, 3);
    for (uint32_t i = 0; i < puppet->count && !archive->failed; used += puppet->queue[i++].size) {
        rs_archive_below(archive, &puppet->queue[i].size,
                         (uint32_t)(rs_queue_capacity(actor->rig) - used) + 1);
        transfer_bytes(archive, puppet->bytes + used, puppet->queue[i].size);
    }
}

static void transfer_playback(rs_actor *actor, rs_archive *archive) {
    rs_puppet *puppet = actor->puppet;
    rs_archive_doubles(archive, &puppet->clock, 1);
    rs_archive_doubles(archive, &puppet->playhead, 1);
    rs_archive_words(archive, &puppet->silent_ticks, 1);
    rs_archive_below(archive, &puppet->blend_ticks, RS_BLEND_TICKS + 1);
    rs_archive_words(archive, &puppet->period, 1);
    archive->failed |= !puppet->period || RIGSIM_STEPS_PER_TICK % puppet->period ||
                       fabs(puppet->clock) > LATEST_TIME || fabs(puppet->playhead) > LATEST_TIME;
    for (uint32_t i = 0; i < actor->rig->updates->rotor_count; i++) {
        rs_archive_floats(archive, &puppet->phases[i].angle, 1);
        rs_archive_floats(archive, &puppet->phases[i].rate, 1);
        archive->failed |= fabsf(puppet->phases[i].angle) + fabsf(puppet->phases[i].rate) > FASTEST_PHASE;
    }
    rs_archive_words(archive, puppet->as_they_lie, RS_WORDS_FOR(actor->rig->beam_count));
    rs_archive_floats(archive, puppet->readings, actor->rig->updates->reading_count);
    rs_archive_floats(archive, puppet->next_readings, actor->rig->updates->reading_count);
    for (uint32_t i = 0; i < actor->rig->updates->reading_count; i++)
        archive->failed |= fabsf(puppet->readings[i]) + fabsf(puppet->next_readings[i]) > 8 * RS_ABSURD;
}

// Updates do not outlast a release or a rig. Without them, a puppet stands still until the next one comes.
static void finish_restoring(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    if (!reread_queue(actor))
        puppet->count = puppet->held = 0;
    for (uint32_t node = 0; !puppet->held && node < actor->rig->node_count; node++)
        rs_node_set_motion(actor, node, rs_node_position(actor, node), (rs_vec){0, 0, 0});
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    bool restoring = rs_archive_restoring(archive), is_puppet = actor->puppet;
    if (!is_puppet && !restoring)
        return;
    RS_RECORD(archive, "puppet", 1)
        rs_archive_bool(archive, &is_puppet);
    if (restoring && is_puppet) {
        rs_puppet *puppet = rs_puppet_create(actor);
        archive->failed |= actor->mode != RIGSIM_MODE_KINEMATIC || actor->blown_up;
        archive->reading->scratch->failed |= !puppet;
        if (puppet)
            attach(actor, puppet);
    }
    if (!actor->puppet)
        return;
    RS_CACHE(archive, "playback") {
        transfer_queue(actor, archive);
        transfer_playback(actor, archive);
    }
    if (restoring && !archive->failed)
        finish_restoring(actor);
}

// It comes last, since its plan counts the other families' signals.
const rs_family rs_puppet_family = {
    .topic = RS_TOPIC_BODY,
    .keys = KEYS,
    .key_count = RS_COUNT_OF(KEYS),
    .compile = rs_plan_updates,
    .signal = read_signal,
    .transfer = transfer,
};
