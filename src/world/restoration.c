// What the readers of every format share: the list of saved actors, the rigs on offer, and what the host is
// told of them.
#include "world/snapshot.h"

#include <string.h>

static const rs_place NOWHERE = {"", 0, 0};

rigsim_status rs_restoration_status(rs_restoration *work) {
    if (work->scratch.failed)
        return RIGSIM_ERROR_MEMORY;
    if (work->archive.failed && !work->log.errors)
        rs_log_error(
            &work->log, NOWHERE, "mismatch",
            "the snapshot holds state that cannot be; restore it with the rigs, capacities and surfaces "
            "that it was saved with");
    return rs_log_status(&work->log);
}

void rs_expect_actors(rs_restoration *work, size_t least_bytes) {
    static const uint64_t LAST_STEP = (uint64_t)1 << 52; // some 70,000 years
    const rs_world_head *head = &work->head;
    work->archive.failed |= head->step > LAST_STEP || head->spare_nanoseconds >= RS_STEP_NANOSECONDS ||
                            head->actor_count > work->archive.size / least_bytes;
    if (!work->archive.failed)
        work->actors = RS_TAKE(&work->scratch, rs_saved_actor, head->actor_count);
}

rs_saved_actor *rs_list_actor(rs_restoration *work, const rs_actor_head *head) {
    rigsim_spawn_options checked;
    uint32_t slot = (uint32_t)head->handle, count = work->actor_count;
    work->archive.failed |= count == work->head.actor_count ||
                            !rs_read_spawn_options(&head->spawn, &checked) || !(head->handle >> 32) ||
                            slot >= RS_MAX_SLOTS ||
                            (count && slot <= (uint32_t)work->actors[count - 1].head.handle);
    if (work->archive.failed)
        return NULL;
    work->actors[count].head = *head;
    return &work->actors[work->actor_count++];
}

rigsim_rig *rs_rig_in_place(const rs_restoration *work, const rs_saved_actor *actor) {
    const rs_actor *old =
        work->target ? work->target : rs_scene_actor(&work->world->scene, actor->head.handle);
    return old ? old->rig : NULL;
}

static void offer(rs_restoration *work, rigsim_rig *rig) {
    for (uint32_t i = work->offer_count; i--;)
        if (work->offers[i] == rig)
            return;
    if (rig)
        work->offers[work->offer_count++] = rig;
}

void rs_list_offers(rs_restoration *work) {
    const rs_scene *scene = &work->world->scene;
    if (work->offers)
        return;
    work->offers = RS_TAKE(&work->scratch, rigsim_rig *, (size_t)work->rig_count + scene->slot_count);
    if (!work->offers)
        return;
    if (work->target)
        offer(work, work->target->rig);
    for (uint32_t i = 0; i < work->rig_count; i++)
        offer(work, work->rigs[i]);
    work->given_offer_count = work->offer_count;
    for (uint32_t slot = 0; slot < scene->slot_count && !work->target; slot++)
        offer(work, scene->actors[slot] ? scene->actors[slot]->rig : NULL);
}

void rs_assign_rig(rs_restoration *work, rs_saved_actor *actor, rigsim_rig *rig, rs_fit fit) {
    rigsim_rig_retain(rig);
    actor->rig = rig;
    actor->fit = fit;
    if (rig || rs_restoration_status(work))
        return;
    if (work->target)
        rs_log_error(&work->log, NOWHERE, "missing-rig",
                     "the snapshot is of another rig; restore it to an actor of that one");
    else
        rs_log_error(&work->log, NOWHERE, "missing-rig",
                     "no rig fits actor %u of the snapshot; pass the rigs that it was saved with",
                     (unsigned)(actor - work->actors));
}

// Such as "1 node, 4 beams, its turbo".
typedef struct tally {
    char text[200];
    size_t length;
} tally;

static void add_to_tally(tally *list, uint32_t table, uint32_t count) {
    const char *noun = rs_table_of(table)->name, *last = noun + strlen(noun) - 1;
    const char *ending = count == 1 ? "" : *last == 'h' || *last == 'x' ? "es" : "s";
    char number[12] = "its";
    if (rs_table_of(table)->max_rows > 1)
        rs_format(number, sizeof number, "%u", (unsigned)count);
    if (count)
        list->length += rs_format(list->text + list->length, sizeof list->text - list->length, "%s%s %s%s",
                                  list->length ? ", " : "", number, noun, ending);
}

void rs_report_changes(rs_restoration *work, const rs_saved_actor *actor) {
    tally gained = {"nothing", 0}, lost = {"nothing", 0};
    for (uint32_t table = 0; actor->fit.maps && table < RS_TABLE_COUNT; table++) {
        const rs_row_map *map = &actor->fit.maps[table];
        if (!map->row_of_saved || rs_table_is_drawn(table))
            continue;
        add_to_tally(&gained, table, rs_desc_count(actor->rig->desc, table) - rs_rows_found(map));
        add_to_tally(&lost, table, map->saved_count - rs_rows_found(map));
    }
    if (gained.length || lost.length)
        rs_log_warning(
            &work->log, NOWHERE, "rig-changed",
            "since actor %u was saved its rig has gained %s, and lost %s; what is new starts at rest",
            (unsigned)(actor - work->actors), gained.text, lost.text);
}
