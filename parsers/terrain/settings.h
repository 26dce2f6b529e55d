// Files of `key = value` lines under `[section]` headings, which terrains and ground models are written in.
#ifndef RS_TERRAIN_SETTINGS_H
#define RS_TERRAIN_SETTINGS_H

#include "terrain/numbers.h"
#include "text/file.h"

// A heading is a setting too, with no key, so that a section with nothing in it is seen.
typedef struct rs_setting {
    rs_slice section, key;
    rs_slice value; // as rs_bare_value leaves it
    rs_slice text;  // the same for a title, which may have a '#' or a ';' in it
    rs_place place; // of the value
} rs_setting;

typedef struct rs_settings {
    const char *file;
    rs_log *log;
    rs_setting *items;
    uint32_t count;
} rs_settings;

// Whether a trimmed line is empty or a comment.
bool rs_is_remark(rs_slice line);

// They live in the loader's pool. Fails as rs_read_text does.
rigsim_status rs_read_settings(rs_loader *loader, const char *path, rs_settings *settings);

// The same from a file's text. Fails with LIMIT and an error, or with MEMORY.
rigsim_status rs_parse_settings(rs_loader *loader, const char *path, rs_slice text, rs_settings *settings);

// The first with this key and a value, or else the first in another case, or NULL. Others get a warning.
// `section` is "" for what comes before any heading.
const rs_setting *rs_find_setting(const rs_settings *settings, const char *section, const char *key);

// Whether it is under [general] or [config].
bool rs_is_general(const rs_setting *setting);

// Reads exactly `count` numbers from min to max. Gives false and leaves `values` alone if `setting` is
// NULL, or with a warning if it holds anything else.
bool rs_setting_numbers(rs_log *log, const rs_setting *setting, double min, double max, double *values,
                        uint32_t count);

// False if `setting` is NULL, or with a warning if it is neither on nor off.
bool rs_setting_is_on(rs_log *log, const rs_setting *setting);

#endif
