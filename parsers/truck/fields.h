// The fields of one line, and the values that they stand for.
//
// The format never rejects a value: junk is 0, and a trailing comment is more fields. Files have come to
// rely on that, so these calls do the same, and warn (once a line) where it changes the vehicle.
#ifndef RS_TRUCK_FIELDS_H
#define RS_TRUCK_FIELDS_H

#include "truck/positions.h"
#include "truck/truck.h"

typedef struct truck_fields {
    truck *truck;
    truck_line *line;
    const truck_defaults *defaults;
    void *context; // the visitor's own
    rs_slice data; // the line, without its keyword
    const rs_slice *items;
    uint32_t count;
    const char *comment; // where what looks like a trailing comment starts, or the end of the line
    bool has_complained;
    bool had_quotes;   // round some field
    bool follows_drop; // see rs_truck_vet
} truck_fields;

typedef void (*truck_visitor)(truck_fields *in);

// Visits the lines of a keyword, or only the last. The fields last until another line is split.
void rs_truck_each(truck *t, truck_keyword keyword, truck_visitor visit, void *context);
void rs_truck_last(truck *t, truck_keyword keyword, truck_visitor visit, void *context);

// Fills `in` from a line; `truck` must be set.
void rs_truck_split(truck_fields *in, truck_line *line);

// The name of the line's keyword.
static inline const char *rs_truck_keyword_name(const truck_fields *in) {
    return rs_truck_syntax[in->line->keyword].name.text;
}

// Empty, at the end of the line, if there is no such field.
static inline rs_slice rs_truck_field(const truck_fields *in, uint32_t index) {
    return index < in->count ? in->items[index] : rs_slice_after(in->data, in->data.length);
}

static inline rigsim_text rs_truck_field_text(truck_fields *in, uint32_t index) {
    return rs_truck_text(in->truck, rs_truck_field(in, index));
}

static inline void *rs_truck_add_row(truck_fields *in, uint32_t table) {
    return rs_truck_add(in->truck, table, in->line);
}

// The row of the prop or flexbody that the line adds to; NULL if that was skipped.
void *rs_truck_owner_row(const truck_fields *in, uint32_t table);

// At the column of `part`. A complaint is a warning that is left out if the line already has one.
void rs_truck_warn(truck_fields *in, rs_slice part, const char *code, const char *pattern, ...)
    RS_PRINTF(4, 5);
void rs_truck_complain(truck_fields *in, rs_slice part, const char *code, const char *pattern, ...)
    RS_PRINTF(4, 5);
// Logs an error, and ends the load with LIMIT.
void rs_truck_pass_limit(truck_fields *in, const char *code, const char *what, uint32_t limit);

// Whether a field is, or is part of, a trailing comment.
static inline bool rs_truck_in_comment(const truck_fields *in, rs_slice part) {
    return part.text >= in->comment;
}

// The forms with `absent` give that for a field that is not there, and the others 0.
float rs_truck_real_of(truck_fields *in, rs_slice text, float absent);
float rs_truck_real_or(truck_fields *in, uint32_t index, float absent);
float rs_truck_real(truck_fields *in, uint32_t index);
void rs_truck_reals(truck_fields *in, uint32_t first, uint32_t count, float *values);
float rs_truck_radians(truck_fields *in, uint32_t index); // from degrees
int32_t rs_truck_integer_or(truck_fields *in, uint32_t index, int32_t absent);
int32_t rs_truck_integer(truck_fields *in, uint32_t index);
bool rs_truck_boolean_or(truck_fields *in, uint32_t index, bool absent);

// Three offsets, and three angles in degrees.
void rs_truck_placement(truck_fields *in, uint32_t first, float offset[3], float rotation[3]);
// A camera mode, as a RIGSIM_VIEW_* or a seat camera.
int32_t rs_truck_view(truck_fields *in, uint32_t index);
// The name of an optional asset: empty for "default", or a comment.
rigsim_text rs_truck_asset(truck_fields *in, uint32_t index);

// Whether a word is one of those in a list with spaces between them. The game knows it only as it is listed,
// so in another case it gets a warning, which the second call gives alone.
bool rs_truck_is(truck_fields *in, rs_slice word, const char *list);
void rs_truck_warn_of_case(truck_fields *in, rs_slice word, rs_slice known);

// The letters of a field that are among `known`. Those of `idle` are allowed and mean nothing.
truck_letters rs_truck_options(truck_fields *in, uint32_t index, const char *known, const char *idle);

static inline truck_letters rs_truck_letter(char letter) {
    return rs_is_letter(letter) ? (truck_letters)1 << (letter - 'A') : 0;
}

static inline bool rs_truck_has(truck_letters letters, char letter) {
    return (letters & rs_truck_letter(letter)) != 0;
}

// `flag` if the letter is there, and otherwise 0.
static inline uint32_t rs_truck_flag(truck_letters letters, char letter, uint32_t flag) {
    return rs_truck_has(letters, letter) ? flag : 0;
}

// Whether to build a line that has this fault (NULL for none), with a warning if it has one. The game checks
// only the common part, and overlooks the line after one that it drops; both change the beams and masses.
bool rs_truck_vet(truck_fields *in, const char *fault);

#endif
