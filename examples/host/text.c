// Printing text that came from a file.
#include "host.h"

#include <stdlib.h>
#include <string.h>

#define INVALID 0xffffffffu

// Reads one UTF-8 character and moves past it; or moves past one byte and gives INVALID.
static uint32_t next_character(const unsigned char **text) {
    static const uint32_t least[] = {0, 0x80, 0x800, 0x10000}; // anything lower is an overlong form
    const unsigned char *bytes = (*text)++;
    if (bytes[0] < 0x80)
        return bytes[0];
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4)
        return INVALID;
    int following = bytes[0] >= 0xf0 ? 3 : bytes[0] >= 0xe0 ? 2 : 1;
    uint32_t code = bytes[0] & (0x3fu >> following);
    for (int i = 1; i <= following; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return INVALID;
        code = code << 6 | (bytes[i] & 0x3fu);
    }
    if (code < least[following] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
        return INVALID;
    *text += following;
    return code;
}

// Control characters, line separators, and the marks that reverse the direction of what follows.
static bool is_control(uint32_t code) {
    return code < 0x20 || (code >= 0x7f && code <= 0x9f) || (code >= 0x2028 && code <= 0x202e) ||
           (code >= 0x2066 && code <= 0x2069);
}

void put_plain(FILE *out, const char *text) {
    const unsigned char *at = (const unsigned char *)text;
    while (*at) {
        const unsigned char *start = at;
        uint32_t code = next_character(&at);
        for (; start < at; start++) {
            if (code == INVALID || is_control(code))
                fprintf(out, "\\x%02x", *start);
            else
                fputc(*start, out);
        }
    }
}

char *json_string(const char *text) {
    enum {
        ESCAPE_BYTES = sizeof "\\u0000"
    };
    char *quoted = new_array(strlen(text) + 1, ESCAPE_BYTES), *end = quoted;
    *end++ = '"';
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        const unsigned char *start = at;
        uint32_t code = next_character(&at);
        if (code == '"' || code == '\\')
            end += snprintf(end, ESCAPE_BYTES, "\\%c", (int)code);
        else if (code == INVALID || is_control(code) || code == '<' || code == '>' || code == '&')
            end += snprintf(end, ESCAPE_BYTES, "\\u%04x", code == INVALID ? 0xfffdu : code & 0xffffu);
        else
            end += snprintf(end, ESCAPE_BYTES, "%.*s", (int)(at - start), (const char *)start);
    }
    *end = '"';
    return quoted;
}

void put_json(FILE *out, const char *text) {
    char *quoted = json_string(text);
    fputs(quoted, out);
    free(quoted);
}

void put_diagnostic(FILE *out, const rigsim_diagnostic *one) {
    static const char *const severities[] = {"note", "warning", "error"};
    put_plain(out, one->file);
    fprintf(out, ":%u:%u: %s: ", (unsigned)one->line, (unsigned)one->column,
            severities[one->severity < COUNT_OF(severities) ? one->severity : RIGSIM_SEVERITY_ERROR]);
    put_plain(out, one->message);
    fprintf(out, " [%s]\n", one->code);
}

void put_report(FILE *out, const rigsim_report *report, uint32_t least_severity) {
    rigsim_diagnostic one;
    for (uint32_t i = 0; rigsim_report_get(report, i, &one, sizeof one) == RIGSIM_OK; i++) {
        if (one.severity >= least_severity)
            put_diagnostic(out, &one);
    }
}
