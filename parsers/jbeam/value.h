// The values that JBeam files are made of, and how to read them.
//
// Dictionaries and the rows of tables are both objects, so one set of getters serves them. An object may lie
// over a base, which answers for the keys that it lacks: that is how a row sees its table's modifiers.
// Values never change once made, and live until the load ends. Every getter accepts NULL for its object.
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
};

typedef struct jbeam_value {
    uint8_t kind, traits;
    uint32_t count; // of items
    rs_slice key;   // of an object's member
    rs_place place;
    union {
        double number;
        rs_slice text;
        struct {
            const struct jbeam_value *items; // an object's keys are unique, and in the order written
            const struct jbeam_value *base;
            const rs_names *index; // of a large object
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

// The same, and NULL too for "" and false, which unset a property.
const jbeam_value *rs_jbeam_get(const jbeam_value *object, const char *key);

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

// A lasting copy; never NULL.
const jbeam_value *rs_jbeam_keep(jbeam *j, jbeam_value value);

#endif
