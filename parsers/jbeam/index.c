// Numbers filed under names: parts by slot type, nodes by group and beams by name.
#include "base/sort.h"
#include "jbeam/jbeam.h"

enum {
    STEPS_PER_ENTRY = 2,
};

typedef struct entry {
    uint32_t number, previous;
} entry;

void rs_jbeam_file_under(jbeam *j, jbeam_index *index, const jbeam_value *names, uint32_t number) {
    index->names.pool = j->pool;
    for (uint32_t i = 0; i < rs_jbeam_count(names) && rs_jbeam_spend(j, STEPS_PER_ENTRY, names->place); i++) {
        rs_slice name = rs_jbeam_as_text(j, rs_jbeam_item(names, i));
        uint32_t *latest = name.length ? rs_names_entry(&index->names, name) : NULL;
        entry *added = latest ? JBEAM_GROW(j, &index->entries, entry) : NULL;
        if (added) {
            *added = (entry){number, *latest};
            *latest = index->entries.count - 1;
        }
    }
}

static void drop_repeats(rs_array *sorted) {
    uint64_t *numbers = sorted->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sorted->count; i++)
        if (!kept || numbers[i] != numbers[kept - 1])
            numbers[kept++] = numbers[i];
    sorted->count = kept;
}

void rs_jbeam_look_in(jbeam *j, const jbeam_index *index, const jbeam_value *names, rs_array *found) {
    const entry *entries = index->entries.items;
    found->count = 0;
    for (uint32_t i = 0; i < rs_jbeam_count(names) && rs_jbeam_spend(j, 1, names->place); i++) {
        uint32_t at = rs_names_find(&index->names, rs_jbeam_as_text(j, rs_jbeam_item(names, i)));
        for (; at != RIGSIM_NONE && rs_jbeam_spend(j, STEPS_PER_ENTRY, names->place);
             at = entries[at].previous) {
            uint64_t *number = JBEAM_GROW(j, found, uint64_t);
            if (number)
                *number = entries[at].number;
        }
    }
    rs_sort(found->items, found->count);
    drop_repeats(found);
}

rigsim_list rs_jbeam_list_filed(jbeam *j, const jbeam_index *index, const jbeam_value *names) {
    rs_array found = {0};
    rigsim_list list = {0};
    rs_jbeam_look_in(j, index, names, &found);
    for (uint32_t i = 0; i < found.count; i++)
        rs_jbeam_append(j, &list, (uint32_t)((const uint64_t *)found.items)[i]);
    rs_array_release(&found, &j->pool->allocator);
    return list;
}

void rs_jbeam_release_index(jbeam *j, jbeam_index *index) {
    rs_array_release(&index->entries, &j->pool->allocator);
}
