// What the user asked for: the command line, parsed and checked.
#ifndef CLI_REQUEST_H
#define CLI_REQUEST_H

#include "host.h"

#define TICKS_PER_SECOND 100
_Static_assert(TICKS_PER_SECOND *RIGSIM_STEPS_PER_TICK == RIGSIM_STEPS_PER_SECOND, "a tick is 10 ms");

#define ALL_FILES 0xffffffffu

enum {
    EXIT_UNUSABLE = 1, // a file that cannot be used, or a run that blew up
    EXIT_USAGE = 2,
};

enum {
    VERB_CHECK = 1 << 0,
    VERB_INFO = 1 << 1,
    VERB_RUN = 1 << 2,
    VERB_KEYS = 1 << 3,
    VERB_PACK = 1 << 4,
    VERB_EXPORT = 1 << 5,
    VERB_MEASURE = 1 << 6,
};

// A number or a vector that has no default.
typedef struct optional {
    bool given;
    double value[3];
} optional;

enum {
    MAX_REPEATS = 64
};

// The values of an option that may repeat.
typedef struct word_list {
    const char *words[MAX_REPEATS];
    uint32_t count;
} word_list;

// A FILE, with the options that followed it.
typedef struct file_request {
    const char *path;
    const char *config;
    word_list common_folders, parts, variables; // the last two as NAME=VALUE
    optional place;                             // m
    optional heading;                           // degrees
    double height;                              // m
    double speed;                               // m/s
    optional size;                              // m, of a hover craft
    bool unit_mass, stated_mass;
    uint32_t copies;
    const char *node; // to trace, by number or name
    bool hull;
} file_request;

// A control or a signal of one FILE's actors, or of all.
typedef struct channel {
    uint32_t file;
    uint32_t index;
    bool indexed; // the index was written out
    rigsim_key_info info;
} channel;

// One setting of --at.
typedef struct cue {
    channel control;
    uint64_t tick;
    double value;
} cue;

typedef struct request {
    file_request *files;
    cue *cues;
    channel *signals;
    uint32_t file_count, cue_count, signal_count;
    double seconds;
    optional ground, water;                 // m
    optional wind;                          // m/s
    optional gravity;                       // m/s^2
    optional longitude, latitude, meridian; // degrees
    const char *terrain, *scenery;
    const char *save, *resume, *output;
    const char *surface;
    const char *ground_models;
    const char *csv, *html, *gltf;
    uint32_t threads, backend;
    uint32_t tests; // a bit for each that `measure` is to run; 0 for all
    bool json, no_objects, no_sleep, strict, help;
} request;

typedef struct verb {
    const char *name;
    uint32_t bit; // VERB_*
    uint32_t min_files, max_files;
    const char *operands;
    const char *summary;
    const char *example;
    int (*perform)(const request *asked);
} verb;

// Parses the words after the verb. Says what is wrong and gives false if they make no sense. Either way
// the caller frees the request.
bool parse_request(const verb *chosen, int count, char **words, request *asked);
void free_request(request *asked);

// Lists the options that a verb takes.
void put_options(FILE *out, const verb *chosen);

// Prints "rigsim: before 'word' after", and gives false.
bool complain(const char *before, const char *word, const char *after);
// The same, with the reason in errno for `after`.
bool complain_of_system(const char *before, const char *path);

int verb_check(const request *asked);
int verb_info(const request *asked);
int verb_run(const request *asked);
int verb_measure(const request *asked);
int verb_keys(const request *asked);
int verb_pack(const request *asked);
int verb_export(const request *asked);

#endif
