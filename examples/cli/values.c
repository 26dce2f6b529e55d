// Readers of the values of options.
#include "options.h"
#include "unzip.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MAX_KEY_NAME 64
#define MAX_KEY_INDEX 1e6
#define TICK_TOLERANCE 1e-6 // of a tick: 0.07 s is a hair over 7 ticks in binary

static bool expected(const option *self, const char *text, const char *kind) {
    char before[160];
    snprintf(before, sizeof before, "%s takes %s from %.10g to %.10g, not", self->name, kind, self->min,
             self->max);
    return complain(before, text, "");
}

// Reads a number within limits from the front of *text, and moves past it.
static bool take_number(const char **text, double min, double max, double *value) {
    char *end;
    *value = strtod(*text, &end);
    bool found = end != *text;
    *text = end;
    return found && *value >= min && *value <= max;
}

static bool take_mark(const char **text, char mark) {
    bool found = **text == mark;
    *text += found;
    return found;
}

bool read_switch(const option *self, const char *text, request *asked, void *target) {
    (void)self, (void)text, (void)asked;
    *(bool *)target = true;
    return true;
}

bool read_text(const option *self, const char *text, request *asked, void *target) {
    (void)asked;
    *(const char **)target = text;
    return *text || complain("the option", self->name, " needs a value");
}

bool read_file_name(const option *self, const char *text, request *asked, void *target) {
    if (!strcmp(text, "-"))
        return complain("the option", self->name, " takes a file, not standard input or output");
    return read_text(self, text, asked, target);
}

bool read_word(const option *self, const char *text, request *asked, void *target) {
    word_list *list = target;
    if (list->count == MAX_REPEATS)
        return complain("the option", self->name, " is given too many times");
    return read_text(self, text, asked, &list->words[list->count++]);
}

bool read_part(const option *self, const char *text, request *asked, void *target) {
    if (*text == '=' || !strchr(text, '='))
        return complain("--part takes SLOT=PART, not", text, "; `rigsim info` lists them");
    return read_word(self, text, asked, target);
}

bool read_variable(const option *self, const char *text, request *asked, void *target) {
    const char *at = text + strcspn(text, "=");
    double value;
    if (at == text || !take_mark(&at, '=') || !take_number(&at, self->min, self->max, &value) || *at)
        return complain("--var takes NAME=NUMBER, not", text, "; `rigsim info` lists them");
    return read_word(self, text, asked, target);
}

bool read_number(const option *self, const char *text, request *asked, void *target) {
    (void)asked;
    const char *at = text;
    return (take_number(&at, self->min, self->max, target) && !*at) || expected(self, text, "a number");
}

bool read_count(const option *self, const char *text, request *asked, void *target) {
    (void)asked;
    const char *at = text;
    double value;
    if (!take_number(&at, self->min, self->max, &value) || *at || value != floor(value))
        return expected(self, text, "a whole number");
    *(uint32_t *)target = (uint32_t)value;
    return true;
}

bool read_optional(const option *self, const char *text, request *asked, void *target) {
    optional *number = target;
    number->given = true;
    return read_number(self, text, asked, &number->value[0]);
}

bool read_vector(const option *self, const char *text, request *asked, void *target) {
    (void)asked;
    optional *vector = target;
    vector->given = true;
    const char *at = text;
    for (int axis = 0; axis < 3; axis++) {
        if (!take_number(&at, self->min, self->max, &vector->value[axis]) ||
            !(axis < 2 ? take_mark(&at, ',') : !*at))
            return expected(self, text, "three numbers, with commas between them,");
    }
    return true;
}

bool read_backend(const option *self, const char *text, request *asked, void *target) {
    (void)self, (void)asked;
    char choices[128] = "; it has";
    for (uint32_t backend = 0; rigsim_backend_name(backend); backend++) {
        if (!rigsim_backend_available(backend))
            continue;
        if (!strcmp(text, rigsim_backend_name(backend))) {
            *(uint32_t *)target = backend;
            return true;
        }
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, " %s", rigsim_backend_name(backend));
    }
    return complain("this machine has no back end", text, choices);
}

bool read_code_page(const option *self, const char *text, request *asked, void *target) {
    (void)self, (void)asked, (void)target;
    return unzip_use_code_page(text) || complain("there is no code page", text, "; `iconv -l` lists them");
}

// Reads "name" or "name.N" from the front of *text, for the FILE that came last.
static bool take_channel(const char **text, const request *asked, channel *found) {
    char name[MAX_KEY_NAME];
    size_t length = strcspn(*text, ".,=");
    snprintf(name, sizeof name, "%.*s", (int)length, *text);
    *text += length;
    *found = (channel){.file = asked->file_count ? asked->file_count - 1 : ALL_FILES};
    if (rigsim_key_find(name, &found->info, sizeof found->info) != RIGSIM_OK)
        return complain("there is no control or signal", name, "; `rigsim keys` lists them");
    found->indexed = take_mark(text, '.');
    double index = 0;
    if (found->indexed && (!take_number(text, 0, MAX_KEY_INDEX, &index) || index != floor(index)))
        return complain("the index after", name, " must be a whole number");
    if (index > 0 && !(found->info.flags & RIGSIM_KEY_INDEXED))
        return complain("there is only one", name, ", so it takes no index");
    found->index = (uint32_t)index;
    return true;
}

static bool malformed_cues(const char *text) {
    return complain("--at takes T:NAME=VALUE,... such as 2:throttle=1,brake=0, not", text, "");
}

bool read_cues(const option *self, const char *text, request *asked, void *target) {
    (void)target;
    const char *at = text;
    double seconds;
    if (!take_number(&at, self->min, self->max, &seconds) || !take_mark(&at, ':'))
        return malformed_cues(text);
    do {
        cue next = {.tick = (uint64_t)fmax(0, ceil(seconds * TICKS_PER_SECOND - TICK_TOLERANCE))};
        if (*at >= '0' && *at <= '9')
            return complain("a comma parts the settings of --at, so write numbers with a point in", text, "");
        if (!take_channel(&at, asked, &next.control))
            return false;
        if (!(next.control.info.flags & RIGSIM_KEY_CONTROL))
            return complain("the signal", next.control.info.name, " can be read with --signal, but not set");
        if (!take_mark(&at, '=') || !take_number(&at, -DBL_MAX, DBL_MAX, &next.value))
            return malformed_cues(text);
        asked->cues = resize_array(asked->cues, asked->cue_count + 1, sizeof next);
        asked->cues[asked->cue_count++] = next;
    } while (take_mark(&at, ','));
    return !*at || malformed_cues(text);
}

bool read_signals(const option *self, const char *text, request *asked, void *target) {
    (void)self, (void)target;
    const char *at = text;
    do {
        channel next;
        if (!take_channel(&at, asked, &next))
            return false;
        asked->signals = resize_array(asked->signals, asked->signal_count + 1, sizeof next);
        asked->signals[asked->signal_count++] = next;
    } while (take_mark(&at, ','));
    return !*at || complain("--signal takes names such as pitch,wheel_speed.2, not", text, "");
}
