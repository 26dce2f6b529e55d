// The table of options, and the readers of their values.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include "request.h"

typedef struct option option;

// Reads an option's value into `target`, or complains and gives false.
typedef bool option_reader(const option *self, const char *text, request *asked, void *target);

struct option {
    const char *name;
    const char *value; // as help shows it; NULL for a switch
    uint32_t verbs;    // VERB_*
    bool per_file;     // `offset` is into a file_request, not a request
    size_t offset;
    option_reader *read;
    double min, max; // of numbers
    const char *summary;
};

option_reader read_switch, read_text, read_file_name, read_number, read_count, read_optional, read_vector,
    read_backend, read_code_page, read_cues, read_signals, read_word, read_part, read_variable, read_test;

#endif
