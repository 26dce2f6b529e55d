// Colliders are the host's, but for the motion of those that the steps carry along or may strike. Each of
// those is found again by its handle or, if the host has added it anew, by what it is.
#include "collision/colliders.h"

static const rs_place NOWHERE = {"", 0, 0};
static const rs_record_id MOVERS = {"movers", 1};

typedef struct mover {
    rigsim_collider handle;
    uint64_t body; // a hash of all but its motion; 0 in a snapshot of format 1, which has none
    uint64_t posed_at;
    rigsim_collider_options options;
} mover;

static uint64_t body_of(const rs_collider *collider) {
    rigsim_collider_options options = collider->options;
    rs_box extent = options.geometry ? collider->extent : (rs_box){{0, 0, 0}, {0, 0, 0}};
    rs_archive hash = {.mode = RS_ARCHIVE_HASH};
    uint32_t words[] = {options.shape, options.flags, options.surface, options.layers,
                        options.ignored_layers};
    rs_archive_words(&hash, words, RS_COUNT_OF(words));
    rs_archive_doubles(&hash, options.half_extents, 3);
    rs_archive_doubles(&hash, &options.radius, 1);
    rs_archive_vec(&hash, &extent.min);
    rs_archive_vec(&hash, &extent.max);
    rs_archive_u64(&hash, &options.user);
    if (collider->has_mass) {
        rs_archive_doubles(&hash, &options.mass, 1);
        rs_archive_doubles(&hash, options.inertia, 3);
    }
    return hash.hash | 1;
}

static void transfer_names(mover *stored, rs_archive *archive) {
    rs_archive_u64(archive, &stored->handle);
    rs_archive_u64(archive, &stored->body);
}

static void transfer_motion(mover *stored, rs_archive *archive) {
    rs_archive_u64(archive, &stored->posed_at);
    rs_archive_doubles(archive, stored->options.position, 3);
    rs_archive_doubles(archive, stored->options.rotation, 4);
    rs_archive_doubles(archive, stored->options.velocity, 3);
    rs_archive_doubles(archive, stored->options.angular_velocity, 3);
}

static bool is_stored(const rs_collider *collider) {
    return collider->handle && (collider->travels || collider->has_mass);
}

static bool is_moving(const rigsim_collider_options *options) {
    return !rs_all_within(options->velocity, 3, 0) || !rs_all_within(options->angular_velocity, 3, 0);
}

static void save(const rs_colliders *colliders, rs_archive *archive) {
    uint32_t rows = 0;
    rs_record_begin(archive, &MOVERS);
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        const rs_collider *collider = rs_collider_at(colliders, slot);
        if (!is_stored(collider))
            continue;
        mover stored = {collider->handle, body_of(collider), collider->posed_at, collider->options};
        transfer_names(&stored, archive);
        transfer_motion(&stored, archive);
        rows++;
    }
    rs_record_end(archive, rows);
}

// A sum, since neither their handles nor their order changes a result.
static void hash(const rs_colliders *colliders, rs_archive *archive) {
    uint64_t sum = 0;
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        const rs_collider *collider = rs_collider_at(colliders, slot);
        if (!is_stored(collider))
            continue;
        rs_archive one = {.mode = RS_ARCHIVE_HASH};
        transfer_motion(
            &(mover){.posed_at = collider->travels ? collider->posed_at : 0, .options = collider->options},
            &one);
        sum += one.hash;
    }
    rs_archive_u64(archive, &sum);
}

// The one that its handle names, unless that is now another body.
static rs_collider *by_handle(const rs_colliders *colliders, const mover *stored) {
    rs_collider *collider = rs_find_collider(colliders, stored->handle);
    return collider && (!stored->body || body_of(collider) == stored->body) ? collider : NULL;
}

// The only moving collider of this body that no other has claimed; failing that, whatever has its handle.
static rs_collider *by_body(const rs_colliders *colliders, const mover *stored) {
    rs_collider *found = NULL;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        rs_collider *collider = rs_collider_at(colliders, slot);
        if (is_stored(collider) && !collider->is_matched && body_of(collider) == stored->body) {
            found = collider;
            count++;
        }
    }
    found = count == 1 ? found : rs_find_collider(colliders, stored->handle);
    return found && !found->is_matched ? found : NULL;
}

// Claims colliders for the movers that their handles find, or else for the rest.
static void restore_some(rs_colliders *colliders, rs_archive *archive, bool those_by_handle) {
    const rs_record_reader *reading = archive->reading;
    uint32_t count;
    RS_WALK_ROWS(archive, rs_record_open_list(archive, &MOVERS, &count, RIGSIM_MAX_COLLIDERS), i) {
        mover stored = {.handle = 0};
        transfer_names(&stored, archive);
        rs_collider *collider = by_handle(colliders, &stored);
        if (!collider == those_by_handle)
            continue;
        collider = collider ? collider : by_body(colliders, &stored);
        if (collider)
            stored.options = collider->options;
        transfer_motion(&stored, archive);
        // A body at rest that the host has taken away is as much the host's business as a wall would be.
        if (!collider && stored.body && is_moving(&stored.options) && !reading->log->errors)
            rs_log_error(reading->log, NOWHERE, "missing-collider",
                         "the world lacks moving collider %u of the snapshot, or has several like it; add it "
                         "again as it was, with a user value of its own",
                         (unsigned)i);
        if (!collider)
            continue;
        collider->is_matched = true;
        archive->failed |= !rs_collider_options_valid(colliders, &stored.options);
        if (!reading->trial)
            rs_collider_define(collider, &stored.options, stored.posed_at);
    }
}

static void restore(rs_colliders *colliders, rs_archive *archive, uint64_t step) {
    uint32_t strangers = 0;
    restore_some(colliders, archive, true);
    restore_some(colliders, archive, false);
    for (uint32_t slot = 0; slot < colliders->slots.count; slot++) {
        rs_collider *collider = rs_collider_at(colliders, slot);
        strangers += collider->handle && collider->travels && !collider->is_matched;
        if (!archive->reading->trial && (is_stored(collider) || collider->is_matched)) {
            rs_collider_sweep(collider, step);
            rs_index_collider(colliders, collider);
        }
        collider->is_matched = false;
    }
    if (strangers && archive->reading->trial)
        rs_log_warning(
            archive->reading->log, NOWHERE, "moving-collider",
            "the world has moving colliders (%u) that the snapshot lacks; for the same future, put "
            "them back as they were",
            (unsigned)strangers);
}

void rs_transfer_colliders(rs_scene *scene, rs_archive *archive) {
    if (archive->mode == RS_ARCHIVE_SAVE)
        save(scene->colliders, archive);
    else if (archive->mode == RS_ARCHIVE_HASH)
        hash(scene->colliders, archive);
    else
        restore(scene->colliders, archive, scene->step);
}
