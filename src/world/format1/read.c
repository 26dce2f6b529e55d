// Takes a snapshot of format 1 apart, finds each actor's rig, and has its records written.
#include "world/format1/format1.h"

enum {
    WORD = sizeof(uint32_t),
    LEAST_ACTOR_BYTES = 128, // less than its head alone
    MOVER_WORDS = 30,
};

rs_words rs_cut_front(rs_words *words, uint64_t count) {
    words->is_short |= count > words->count;
    rs_words front = {words->bytes, words->is_short ? 0 : (size_t)count, false};
    if (front.count)
        *words = (rs_words){words->bytes + front.count * WORD, words->count - front.count, false};
    return front;
}

rs_words rs_cut_back(rs_words *words, uint64_t count) {
    words->is_short |= count > words->count;
    if (words->is_short || !count)
        return (rs_words){words->bytes, 0, false};
    words->count -= (size_t)count;
    return (rs_words){words->bytes + words->count * WORD, (size_t)count, false};
}

void rs_write_ranges(rs_archive *out, rs_words row, const rs_range *ranges, uint32_t count) {
    for (const rs_range *range = ranges; range < ranges + count; range++)
        for (uint32_t i = 0; i < range->count; i++)
            rs_archive_words(out, &(uint32_t){rs_word(row, (size_t)range->first + i)}, 1);
}

void rs_write_rows(rs_archive *out, const rs_record_id *id, rs_words rows, uint32_t stride, rs_range range) {
    uint32_t count = (uint32_t)(rows.count / stride);
    rs_record_begin(out, id);
    for (uint32_t i = 0; i < count; i++)
        rs_write_ranges(out, rs_cut_front(&rows, stride), &range, 1);
    rs_record_end(out, count);
}

static void read_sections(rs_archive *archive, rs_words sections[RS_OLD_TOPICS]) {
    for (uint32_t lowest = 0;;) {
        uint32_t topic = RIGSIM_NONE, size = 0;
        rs_archive_index(archive, &topic, RS_OLD_TOPICS);
        if (topic == RIGSIM_NONE)
            return;
        rs_archive_words(archive, &size, 1);
        archive->failed =
            archive->failed || topic < lowest || size % WORD || size > archive->size - archive->used;
        if (archive->failed)
            return;
        sections[topic] = (rs_words){archive->in + archive->used, size / WORD, false};
        archive->used += size;
        lowest = topic + 1;
    }
}

// Records are written twice: to measure them, and then into room of that size.
static rs_archive room_for(rs_restoration *work, const rs_archive *measured) {
    unsigned char *bytes = RS_TAKE(&work->scratch, unsigned char, measured->used);
    return (rs_archive){.mode = RS_ARCHIVE_SAVE, .out = bytes, .size = bytes ? measured->used : 0};
}

static rs_record_run run_of(const rs_archive *written) {
    if (!written->out)
        return (rs_record_run){.size = 0};
    return rs_records_take(&(rs_archive){.in = written->out, .size = written->size}, NULL, 0);
}

// Each had its handle and its motion. Format 2 has a hash of its body in between.
static void migrate_movers(rs_words movers, rs_archive *out) {
    uint32_t count = (uint32_t)(movers.count / MOVER_WORDS);
    rs_record_begin(out, RS_RECORD_ID("movers", 1));
    for (uint32_t i = 0; i < count; i++)
        RS_PICK(out, rs_cut_front(&movers, MOVER_WORDS), {0, 2}, {MOVER_WORDS, 2}, {2, MOVER_WORDS - 2});
    rs_record_end(out, count);
}

static void read_world(rs_restoration *work) {
    rs_archive *archive = &work->archive;
    rs_words sections[RS_OLD_TOPICS] = {{0}};
    rs_archive_u64(archive, &work->head.step);
    rs_archive_words(archive, &work->head.spare_nanoseconds, 1);
    rs_archive_words(archive, &work->head.spawn_count, 1);
    rs_archive_words(archive, &work->head.actor_count, 1);
    read_sections(archive, sections);
    rs_words movers = sections[RS_OLD_COLLISION];
    uint64_t count = rs_word(rs_cut_front(&movers, 1), 0);
    archive->failed |= movers.count != count * MOVER_WORDS;
    rs_archive out = {.mode = RS_ARCHIVE_SAVE};
    migrate_movers(movers, &out);
    out = room_for(work, &out);
    migrate_movers(movers, &out);
    work->scene_records = run_of(&out);
}

static rs_actor_head read_head(rs_archive *archive, rs_old_actor *old) {
    rs_actor_head head = {0};
    rigsim_spawn_options *spawn = &head.spawn;
    rigsim_spawn_options_init(spawn, sizeof *spawn);
    rs_archive_u64(archive, &head.handle);
    rs_archive_u64(archive, &old->fingerprint);
    rs_archive_u64(archive, &old->digest);
    rs_archive_words(archive, &spawn->flags, 1);
    rs_archive_doubles(archive, spawn->position, 3);
    rs_archive_doubles(archive, spawn->rotation, 4);
    rs_archive_doubles(archive, spawn->velocity, 3);
    rs_archive_doubles(archive, spawn->angular_velocity, 3);
    rs_archive_u64(archive, &spawn->seed);
    rs_archive_u64(archive, &spawn->user);
    return head;
}

// The very rig, else one of the same topology, else the best fit; and of equals, the one that is in place.
static uint64_t rank_of(rs_restoration *work, const rs_old_actor *old, const rigsim_rig *rig, bool in_place) {
    rs_pool pool = {.allocator = work->scratch.allocator};
    uint32_t likeness = 0;
    bool fits = rs_map_old_rows(old, rig, &pool, &likeness) != NULL;
    work->scratch.failed |= pool.failed;
    rs_pool_release(&pool);
    if (!fits)
        return 0;
    uint64_t sameness = rig->identity.fingerprint != old->fingerprint ? 1
                        : rs_old_digest(rig->desc) != old->digest     ? 2
                                                                      : 3;
    return sameness << 33 | (uint64_t)likeness << 1 | in_place;
}

static rigsim_rig *find_rig(rs_restoration *work, const rs_old_actor *old, const rigsim_rig *in_place) {
    rigsim_rig *best = NULL;
    uint64_t best_rank = 0;
    rs_list_offers(work);
    for (uint32_t i = 0; i < work->offer_count; i++) {
        uint64_t rank = rank_of(work, old, work->offers[i], work->offers[i] == in_place);
        if (rank > best_rank) {
            best = work->offers[i];
            best_rank = rank;
        }
    }
    return best;
}

static void migrate_actor(rs_restoration *work, const rs_old_actor *old, rs_saved_actor *actor) {
    rs_archive out = {.mode = RS_ARCHIVE_SAVE};
    rs_migrate_body(old, &out);
    rs_migrate_parts(old, &out);
    out = room_for(work, &out);
    rs_migrate_body(old, &out);
    const char *left_out = rs_migrate_parts(old, &out);
    actor->records = run_of(&out);
    if (left_out)
        rs_log_warning(&work->log, (rs_place){"", 0, 0}, "rig-changed",
                       "since actor %u was saved its rig's %s have changed, so they start afresh",
                       (unsigned)(actor - work->actors), left_out);
}

static void read_actor(rs_restoration *work) {
    rs_old_actor old = {.world_step = work->head.step};
    rs_actor_head head = read_head(&work->archive, &old);
    read_sections(&work->archive, old.sections);
    work->archive.failed |= !rs_split_old_body(old.sections[RS_OLD_BODY], &old.body);
    rs_saved_actor *actor = rs_list_actor(work, &head);
    if (!actor)
        return;
    rigsim_rig *rig = find_rig(work, &old, rs_rig_in_place(work, actor));
    if (!rig && rs_uncut_first_change(&old.body))
        rig = find_rig(work, &old, rs_rig_in_place(work, actor));
    old.rig = rig;
    old.maps = rig ? rs_map_old_rows(&old, rig, &work->scratch, &(uint32_t){0}) : NULL;
    rs_assign_rig(work, actor, rig, (rs_fit){.maps = old.maps});
    if (!old.maps || rs_restoration_status(work))
        return;
    old.has_same_numbers = rs_old_digest(rig->desc) == old.digest;
    rs_report_changes(work, actor);
    migrate_actor(work, &old, actor);
}

void rs_read_format_1(rs_restoration *work) {
    if (!work->target)
        read_world(work);
    rs_expect_actors(work, LEAST_ACTOR_BYTES);
    while (work->actor_count < work->head.actor_count && !rs_restoration_status(work))
        read_actor(work);
    work->archive.failed |= work->archive.used != work->archive.size;
}
