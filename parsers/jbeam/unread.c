// Names what the fitted parts have and no stage has read, so that nothing is dropped in silence.
#include "jbeam/front.h"
#include "text/scan.h"

enum {
    LIST_BYTES = 280, // of names in one note
};

// These are read before the parts are merged, or only describe.
static const char OWN_SECTIONS[] = "information slotType slots slots2 variables components";

// Keys that do not affect motion: these, and any with one of the words below in it.
static const char IDLE_KEYS[] =
    "optional disable group name description nodeMaterial hubNodeMaterial highlight "
    "disableMeshBreaking disableHubMeshBreaking uiName";
static const char *const IDLE_WORDS[] = {"sound",    "Sound", "Event",  "whine",      "Whine", "particul",
                                         "Particle", "Audio", "Visual", "VolumeCoef", "squeal"};

// Sections that are only seen or heard, whose keys go unmentioned.
static const char IDLE_SECTIONS[] = "flexbodies props camerasInternal cameraExternal cameraChase refNodes";

typedef struct sighting {
    rs_slice key;
    rs_place place;
    bool is_read; // here or anywhere else in the section
} sighting;

// The keys of one section in all the parts, or the sections themselves.
typedef struct survey {
    jbeam *j;
    rs_names names;
    rs_array sightings;
} survey;

static bool warn_if_miscased(jbeam *j, const jbeam_value *member) {
    if (!member->use || member->use->is_read || !member->use->meant[0])
        return false;
    rs_jbeam_warn(j, member->place, "letter-case",
                  "'%.*s' is ignored, as in BeamNG: its letter case must be '%s'", RS_QUOTE(member->key),
                  member->use->meant);
    return true;
}

bool rs_jbeam_check_case(jbeam *j, const jbeam_value *object) {
    bool is_found = false;
    for (uint32_t i = 0; rs_jbeam_is(object, JBEAM_OBJECT) && i < object->count; i++)
        is_found |= warn_if_miscased(j, &object->items[i]);
    return is_found;
}

static void sight(survey *s, const jbeam_value *member) {
    char first = rs_slice_at(member->key, 0);
    if (!member->use || first == '$' || first == '[' || warn_if_miscased(s->j, member))
        return;
    bool is_empty = rs_jbeam_is_unset(member) || (member->kind >= JBEAM_ARRAY && !member->count);
    if (is_empty && !member->use->is_read)
        return;
    uint32_t index = rs_names_add(&s->names, member->key, s->sightings.count);
    sighting *seen = index == s->sightings.count ? JBEAM_GROW(s->j, &s->sightings, sighting) : NULL;
    if (seen)
        *seen = (sighting){member->key, member->place, false};
    if (index < s->sightings.count)
        ((sighting *)s->sightings.items)[index].is_read |= member->use->is_read;
}

// Which columns matter is the section's business, so they are only checked for their case.
static void check_columns(jbeam *j, const jbeam_value *header) {
    for (uint32_t i = 0; header && i < header->count; i++) {
        jbeam_value column = header->items[i];
        if (column.kind != JBEAM_STRING)
            continue;
        column.key = column.text;
        warn_if_miscased(j, &column);
    }
}

// Recurses no deeper than values nest.
static void look_into(survey *s, const jbeam_value *value) {
    if (value->kind < JBEAM_ARRAY || !rs_jbeam_spend(s->j, 1 + (uint64_t)value->count, value->place))
        return;
    check_columns(s->j, rs_jbeam_header_of(value));
    for (const jbeam_value *item = value->items; item && item < value->items + value->count; item++) {
        if (value->kind == JBEAM_OBJECT)
            sight(s, item);
        if (value->kind == JBEAM_ARRAY || (item->use && item->use->is_read))
            look_into(s, item);
    }
}

static bool is_idle(rs_slice key) {
    for (uint32_t i = 0; i < RS_COUNT_OF(IDLE_WORDS); i++)
        if (rs_slice_has_word(key, IDLE_WORDS[i]))
            return true;
    return rs_is_among(key, IDLE_KEYS);
}

static void note(jbeam *j, rs_place place, rs_slice section, const char *list) {
    if (section.length)
        rs_log_note(&j->loader->log, place, "not-simulated", "these keys of '%.*s' have no effect here: %s",
                    RS_QUOTE(section), list);
    else
        rs_log_note(&j->loader->log, place, "not-simulated", "these sections are not simulated: %s", list);
}

// `section` is empty for a survey of the sections.
static void note_unread(const survey *s, rs_slice section) {
    char list[LIST_BYTES + RS_QUOTE_LENGTH + sizeof ", "];
    size_t length = 0;
    rs_place place = {0};
    for (uint32_t i = 0; i < s->sightings.count && !rs_jbeam_failed(s->j); i++) {
        const sighting *seen = (const sighting *)s->sightings.items + i;
        if (!seen->is_read && !(section.length && is_idle(seen->key))) {
            place = length ? place : seen->place;
            length += rs_format(list + length, sizeof list - length, "%s%.*s", length ? ", " : "",
                                RS_QUOTE(seen->key));
        }
        if (length >= LIST_BYTES || (length && i + 1 == s->sightings.count)) {
            note(s->j, place, section, list);
            length = 0;
        }
    }
}

static void survey_section(jbeam *j, rs_slice section) {
    survey keys = {.j = j, .names.pool = j->pool};
    for (uint32_t i = 0; i < j->parts.count && rs_jbeam_spend(j, 1, (rs_place){0}); i++) {
        const jbeam_value *own = rs_jbeam_peek(rs_jbeam_part(j, i)->sections, section);
        if (own && !rs_jbeam_part(j, i)->is_stand_in)
            look_into(&keys, own);
    }
    if (!rs_is_among(section, IDLE_SECTIONS))
        note_unread(&keys, section);
    rs_array_release(&keys.sightings, &j->pool->allocator);
}

// What is read before merging is checked only for its case.
static void check_own_section(jbeam *j, const jbeam_value *section) {
    survey keys = {.j = j, .names.pool = j->pool};
    look_into(&keys, section);
    rs_array_release(&keys.sightings, &j->pool->allocator);
}

void rs_jbeam_name_unread(jbeam *j) {
    survey sections = {.j = j, .names.pool = j->pool};
    for (uint32_t i = 0; i < j->parts.count && !rs_jbeam_failed(j); i++) {
        const jbeam_value *written = rs_jbeam_part(j, i)->written;
        for (uint32_t s = 0; s < written->count && !rs_jbeam_part(j, i)->is_stand_in; s++) {
            if (rs_is_among(written->items[s].key, OWN_SECTIONS))
                check_own_section(j, &written->items[s]);
            else
                sight(&sections, &written->items[s]);
        }
    }
    rs_jbeam_check_case(j, j->config);
    note_unread(&sections, rs_slice_of(""));
    for (uint32_t i = 0; i < sections.sightings.count && !rs_jbeam_failed(j); i++) {
        const sighting *section = (const sighting *)sections.sightings.items + i;
        if (section->is_read)
            survey_section(j, section->key);
    }
    rs_array_release(&sections.sightings, &j->pool->allocator);
}
