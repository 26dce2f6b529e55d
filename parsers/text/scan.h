// Cuts decoded text into lines, and lines into fields.
#ifndef RS_TEXT_SCAN_H
#define RS_TEXT_SCAN_H

#include "base/log.h"
#include "text/slice.h"

// Start from {.file = its name, .rest = its text}.
typedef struct rs_scanner {
    const char *file;
    rs_slice rest;
    rs_slice line;        // the latest, without its end
    uint32_t line_number; // of that line, from 1
} rs_scanner;

// False when the text has run out.
bool rs_next_line(rs_scanner *scanner);

// Where a part of the current line starts.
rs_place rs_scanner_place(const rs_scanner *scanner, rs_slice part);

// Takes the next field off the front of `rest`; false if there is none. Any run of the characters in
// `separators`, which must be ASCII, counts as one, so no field is empty.
bool rs_next_field(rs_slice *rest, const char *separators, rs_slice *field);

// Stores the first `capacity` fields, and returns how many it stored.
uint32_t rs_split(rs_slice text, const char *separators, rs_slice *fields, uint32_t capacity);

// Whether a word is one of those in a list that has spaces between them.
bool rs_is_among(rs_slice word, const char *list);

#endif
