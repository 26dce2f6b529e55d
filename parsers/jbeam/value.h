// The values that JBeam files are made of, and how to read them.
//
// Dictionaries and the rows of tables are both objects, so one set of getters serves them. An object may lie
// over a base, which answers for the keys that it lacks: that is how a row sees its table's modifiers.
// Values never change once made, and live until the load ends. Every getter accepts NULL for its object.
// Getters mark what they find, and unread.c names the rest, so fetch only what is going to be used.
#ifndef RS_JBEAM_VALUE_H
#define RS_JBEAM_VALUE_H

#include "base/log.h"
#include "text/names.h"

typedef struct jbeam jbeam;

typedef enum jbeam_kind {
    JBEAM_NIL,
    JBEAM_BOOLEAN, // `number` is 0 or 1
    JBEAM_NUMBER,
    JBEAM_STRING,
    JBEAM_ARRAY,
    JBEAM_OBJECT,
} jbeam_kind;

// What an array or object holds, so that most need no search.
enum {
    JBEAM_HAS_FORMULA = 1 << 0, // at any depth, a string that starts with '$'
    JBEAM_HAS_SCALE = 1 << 1,   // a key that starts with "scale", here or in a base
    // Of a number, as it was typed.
    JBEAM_IS_WHOLE = 1 << 2, // it has no point or exponent
    JBEAM_IS_TIGHT = 1 << 3, // only a comma parts it from the number before
};

// What has become of a key that a file has. All copies of its member share this.
typedef struct jbeam_use {
    bool is_read;
    char *meant; // room for the key; once filled, what was asked for in another letter case
} jbeam_use;

typedef struct jbeam_value {
    uint8_t kind, traits;
    uint16_t part;  // of a table's row: the fitted part that has it
    uint32_t count; // of items, or of a typed number's characters
    rs_slice key;   // of an object's member
    rs_place place;
    jbeam_use *use; // of a member, or of a column's name; NULL if no file has it
    union {
        double number;
        rs_slice text;
        struct {
            const struct jbeam_value *items; // an object's keys are unique, and in the order written
            const struct jbeam_value *base;
            const rs_names *index; // of a large object: two, by exact key and in any case
        };
    };
} jbeam_value;

extern const jbeam_value rs_jbeam_nil;

static inline bool rs_jbeam_is(const jbeam_value *value, jbeam_kind kind) {
    return value && value->kind == kind;
}

// An array's items, or any other value as a list of one. NULL is an empty list, and lies past the end.
uint32_t rs_jbeam_count(const jbeam_value *list);
const jbeam_value *rs_jbeam_item(const jbeam_value *list, uint32_t index);

// The member with this key, or NULL if it is absent or nil.
const jbeam_value *rs_jbeam_find(const jbeam_value *object, rs_slice key);

// The same, but it does not count as reading the member.
const jbeam_value *rs_jbeam_peek(const jbeam_value *object, rs_slice key);

// For a member that is reached without a getter.
static inline void rs_jbeam_mark_read(const jbeam_value *member) {
    if (member->use)
        member->use->is_read = true;
}

// NULL, nil, "" and false unset a property.
bool rs_jbeam_is_unset(const jbeam_value *value);

// The member, unless it is unset.
const jbeam_value *rs_jbeam_get(const jbeam_value *object, const char *key);

// A number, or one in quotes.
bool rs_jbeam_read_number(jbeam *j, const jbeam_value *value, double *number);

// Numbers are finite and within RIGSIM_UNLIMITED of 0, which "FLT_MAX" stands for. Quoted numbers and
// true count. Anything else gives the fallback, with a warning unless it is absent.
float rs_jbeam_as_number(jbeam *j, const jbeam_value *value, float fallback);

// Also applies the key's scale modifier, though not to the fallback.
float rs_jbeam_number(jbeam *j, const jbeam_value *object, const char *key, float fallback);

// The same, but a negative number gives 0.
float rs_jbeam_amount(jbeam *j, const jbeam_value *object, const char *key, float fallback);

// The factor that the object's modifiers lay on a key; 1 if there is none.
float rs_jbeam_scale(jbeam *j, const jbeam_value *object, const char *key);

bool rs_jbeam_flag(const jbeam_value *object, const char *key, bool fallback);

// A string, or a number written out, since names may be numbers. Empty for anything else.
rs_slice rs_jbeam_as_text(jbeam *j, const jbeam_value *value);
rs_slice rs_jbeam_text(jbeam *j, const jbeam_value *object, const char *key);

// Whether a value is this string, or a list that has it.
bool rs_jbeam_lists(const jbeam_value *list, rs_slice name);

// `over`, with `base` answering for the keys that it lacks. Either may be NULL. `over` loses its own base.
const jbeam_value *rs_jbeam_overlay(jbeam *j, const jbeam_value *base, const jbeam_value *over);

// To make an array or object: note the mark, push its items, and close it. Of equal keys, the last wins.
// On failure, which stops the load, closing gives nil.
uint32_t rs_jbeam_mark(const jbeam *j);
void rs_jbeam_push(jbeam *j, const jbeam_value *item);
void rs_jbeam_push_as(jbeam *j, rs_slice key, const jbeam_value *item);
void rs_jbeam_push_members(jbeam *j, const jbeam_value *object); // but not nil ones, nor its base's
jbeam_value rs_jbeam_close(jbeam *j, uint32_t mark, jbeam_kind kind, rs_place place);

// The same for an object as a file has it, where a key that is repeated gets a warning with this code.
jbeam_value rs_jbeam_close_written(jbeam *j, uint32_t mark, rs_place place, const char *repeat_code);

// For a key of a file. NULL on failure.
jbeam_use *rs_jbeam_new_use(jbeam *j, rs_slice key);

// A table's first row, or NULL.
const jbeam_value *rs_jbeam_header_of(const jbeam_value *table);

// A lasting copy; never NULL.
const jbeam_value *rs_jbeam_keep(jbeam *j, jbeam_value value);

#endif
