// Reads what a snapshot of format 2 holds, and finds the rig for each of its actors.
#include "world/snapshot.h"

enum {
    WORD = sizeof(uint32_t),
    LEAST_ACTOR_BYTES = 128, // less than its head alone
};

enum {
    RIG,
    ACTOR,
};
static const rs_record_id HEADS[] = {[RIG] = {"rig", 1}, [ACTOR] = {"actor", 1}};

typedef struct choice {
    rigsim_rig *rig;
    rs_fit fit;
    float likeness;
} choice;

typedef struct saved_rig {
    rs_identity identity; // its keys are read only if they are needed
    rs_record_run records;
    const unsigned char *packed; // NULL unless the snapshot carries it
    size_t packed_size;
    // The last choice, which an actor's reference keeps alive, and the rig in place that it was made with.
    choice chosen;
    const rigsim_rig *in_place;
    bool chose_carried;
} saved_rig;

typedef struct reader {
    rs_restoration *work;
    saved_rig *rigs;
    uint32_t rig_count;
    bool same_revision;
} reader;

static rs_archive start_reading(rs_record_run run, rs_record_reader *reading) {
    *reading = (rs_record_reader){.trial = false};
    return rs_records_read(run, reading);
}

static void list_rig(reader *in, rs_record_run run) {
    in->work->archive.failed |= in->rig_count == in->work->head.actor_count;
    if (in->work->archive.failed)
        return;
    saved_rig *rig = &in->rigs[in->rig_count++];
    rs_record_reader reading;
    rs_archive archive = start_reading(run, &reading);
    rig->records = run;
    rs_transfer_rig_head(&rig->identity, &archive);
    RS_RECORD(&archive, "packed rig", 1) {
        rig->packed = archive.in + archive.used;
        rig->packed_size = archive.size - archive.used;
    }
}

static bool read_keys(rs_restoration *work, saved_rig *saved) {
    rs_identity *identity = &saved->identity;
    if (identity->keys)
        return true;
    rs_record_reader reading;
    rs_archive archive = start_reading(saved->records, &reading);
    RS_RECORD(&archive, "rig keys", 1) {
        identity->key_words = (uint32_t)((archive.size - archive.used) / WORD);
        identity->keys = RS_TAKE(&work->scratch, uint32_t, identity->key_words);
        rs_archive_words(&archive, identity->keys, identity->keys ? identity->key_words : 0);
    }
    work->archive.failed |= !identity->keys || !rs_keys_are_sound(identity);
    return !work->archive.failed;
}

// ---- choosing a rig

static bool is_very_rig(const rigsim_rig *rig, const saved_rig *saved) {
    return rig && rig->identity.whole == saved->identity.whole;
}

static float likeness_of(rs_restoration *work, const rigsim_rig *rig, const saved_rig *saved) {
    static const float SAME_PHYSICS = 1; // outweighs any share of rows
    rs_pool pool = {.allocator = work->scratch.allocator};
    const rs_row_map *maps = rs_match_rows(rig->desc, &rig->identity, &saved->identity, &pool);
    float likeness = maps ? rs_likeness(rig->desc, &rig->identity, &saved->identity, maps) : 0;
    work->scratch.failed |= pool.failed;
    rs_pool_release(&pool);
    return likeness && rig->identity.physics == saved->identity.physics ? likeness + SAME_PHYSICS : likeness;
}

// A rig that the snapshot knows as another vehicle is no newer reading of this one.
static bool is_spoken_for(const reader *in, const rigsim_rig *rig, const saved_rig *saved) {
    if (!saved->packed && rig->identity.fingerprint == saved->identity.fingerprint)
        return false;
    for (uint32_t i = 0; i < in->rig_count; i++)
        if (is_very_rig(rig, &in->rigs[i]))
            return true;
    return false;
}

// A rig that is carried gives way only to one that the host has passed. The world's own may be another
// version of the vehicle, left from before.
static choice most_alike(const reader *in, saved_rig *saved) {
    static const float IN_PLACE = 1.0f / 256; // settles ties, and what differs only in its numbers
    rs_restoration *work = in->work;
    choice best = {.rig = NULL};
    for (uint32_t i = 0; i < (saved->packed ? work->given_offer_count : work->offer_count); i++) {
        rigsim_rig *rig = work->offers[i];
        float likeness = is_spoken_for(in, rig, saved) ? 0 : likeness_of(work, rig, saved);
        likeness += likeness && rig == saved->in_place ? IN_PLACE : 0;
        if (likeness > best.likeness)
            best = (choice){.rig = rig, .likeness = likeness};
    }
    return best;
}

// The caller holds the one reference. NULL if it cannot be made.
static rigsim_rig *compile_carried(rs_restoration *work, const saved_rig *saved) {
    rigsim_desc *desc = NULL;
    rigsim_rig *rig = NULL;
    rigsim_status status = rs_desc_unpack(saved->packed, saved->packed_size, "", &work->log, &desc);
    // What compiling has to warn of, it said when the rig was first made.
    if (!status)
        status = rs_rig_compile(desc, rs_families, &work->log.allocator,
                                &(rs_log){.allocator = work->log.allocator}, &rig);
    rigsim_desc_destroy(desc);
    work->scratch.failed |= status == RIGSIM_ERROR_MEMORY;
    work->archive.failed |= status != RIGSIM_OK;
    return rig;
}

static rs_fit fit_of(const reader *in, const rigsim_rig *rig, const saved_rig *saved) {
    rs_fit fit = {.exact = in->same_revision && rig->identity.physics == saved->identity.physics};
    if (!is_very_rig(rig, saved))
        fit.maps = rs_match_rows(rig->desc, &rig->identity, &saved->identity, &in->work->scratch);
    return fit;
}

static void choose_rig(const reader *in, saved_rig *saved, rs_saved_actor *actor) {
    rs_restoration *work = in->work;
    rigsim_rig *rig = NULL, *carried = NULL;
    rs_list_offers(work);
    for (uint32_t i = 0; i < work->offer_count && !rig; i++)
        rig = is_very_rig(work->offers[i], saved) ? work->offers[i] : NULL;
    if (!rig && read_keys(work, saved))
        rig = most_alike(in, saved).rig;
    if (!rig && saved->packed && !rs_restoration_status(work))
        rig = carried = compile_carried(work, saved);
    bool is_other = rig != saved->chosen.rig;
    if (rig && is_other)
        saved->chosen = (choice){.rig = rig, .fit = fit_of(in, rig, saved)};
    rs_assign_rig(work, actor, rig, saved->chosen.fit);
    saved->chose_carried = carried != NULL;
    rigsim_rig_release(carried);
    if (rig && is_other)
        rs_report_changes(work, actor);
}

static void list_actor(reader *in, rs_record_run run) {
    rs_restoration *work = in->work;
    rs_record_reader reading;
    rs_archive archive = start_reading(run, &reading);
    rs_actor_head head = {0};
    rigsim_spawn_options_init(&head.spawn, sizeof head.spawn);
    rs_transfer_actor_head(&head, &archive);
    saved_rig *saved = in->rigs;
    while (saved < in->rigs + in->rig_count && saved->identity.whole != head.rig)
        saved++;
    work->archive.failed |= archive.failed || saved == in->rigs + in->rig_count;
    rs_saved_actor *actor = rs_list_actor(work, &head);
    if (!actor)
        return;
    actor->records = run;
    actor->records.lasting = reading.unread;

    rigsim_rig *in_place = rs_rig_in_place(work, actor);
    if (is_very_rig(in_place, saved)) {
        rs_assign_rig(work, actor, in_place, fit_of(in, in_place, saved));
    } else if (saved->chosen.rig && (saved->chose_carried || in_place == saved->in_place)) {
        rs_assign_rig(work, actor, saved->chosen.rig, saved->chosen.fit);
    } else {
        saved->in_place = in_place;
        choose_rig(in, saved, actor);
    }
}

static void read_world_head(rs_restoration *work) {
    rs_record_run run = rs_records_take(&work->archive, HEADS, RS_COUNT_OF(HEADS));
    rs_record_reader reading;
    rs_archive archive = start_reading(run, &reading);
    rs_transfer_world_head(&work->head, &archive);
    work->archive.failed |= reading.unread == run.lasting;
    work->scene_records = run;
    work->scene_records.lasting = reading.unread;
}

void rs_read_format_2(rs_restoration *work) {
    reader in = {work, .same_revision = rs_envelope_revision(&work->archive) == rigsim_simulation_revision()};
    if (!work->target)
        read_world_head(work);
    rs_expect_actors(work, LEAST_ACTOR_BYTES);
    in.rigs = work->actors ? RS_TAKE(&work->scratch, saved_rig, work->head.actor_count) : NULL;
    while (in.rigs && work->archive.used < work->archive.size && !rs_restoration_status(work)) {
        rs_record_run run = rs_records_take(&work->archive, HEADS, RS_COUNT_OF(HEADS));
        if (rs_records_start_with(run, &HEADS[RIG]))
            list_rig(&in, run);
        else
            list_actor(&in, run);
    }
}
