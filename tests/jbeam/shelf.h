// JBeam vehicles written in a test, as files in memory. To spare the escapes, ' stands for " and ` for '.
#ifndef TESTS_SHELF_H
#define TESTS_SHELF_H

#include "../support/workshop.h"

#include <stdio.h>

// The headers of the commonest tables, and a main part with the nodes a, b, c and d a metre apart.
#define NODES "'nodes':[['id','posX','posY','posZ']"
#define BEAMS "'beams':[['id1:','id2:']"
#define SLOTS "'slots':[['type','default','description']"
#define FOUR_NODES NODES "['a',0,0,0]['b',1,0,0]['c',0,1,0]['d',0,0,1]]"
#define WHEEL_HEADER "[['name','hubGroup','group','node1:','node2:','nodeS','nodeArm:','wheelDir']"
#define MAIN(sections) "{'car':{'slotType':'main'," sections "}}"

// What the latest load gave. The next load, or the end of the program, frees them.
extern rigsim_desc *desc;
extern rigsim_report *report;

// Empties the shelf, and gives options that read from it.
rigsim_load_options *clear_shelf(void);
void shelve(const char *path, const char *text);
rigsim_status load_from_shelf(const char *path);

// One file, car/car.jbeam. The second must load.
rigsim_status try_text(const char *text);
void load_text(const char *text);
#define LOAD_PATTERN(...)                                                                                    \
    do {                                                                                                     \
        char pattern_text[8192];                                                                             \
        CHECK(snprintf(pattern_text, sizeof pattern_text, __VA_ARGS__) < (int)sizeof pattern_text);          \
        load_text(pattern_text);                                                                             \
    } while (0)

rigsim_status load_path(const char *path, const rigsim_load_options *options);

// Hands the description over to the caller.
rigsim_desc *take_desc(void);

uint32_t rows_of(uint32_t table);
const char *text_of(rigsim_text text);
uint32_t index_in(rigsim_list list, uint32_t n);
rigsim_node node_named(const char *name);
rigsim_beam beam_at(uint32_t index);
uint32_t count_diagnostics(const char *code);
uint32_t fitted_parts(void);

// Whether some diagnostic with this code has these words in it.
bool is_said(const char *code, const char *words);

// The sum of the nodes' masses.
double total_mass(void);

#define ROW_AT(type, name, table, index)                                                                     \
    type name;                                                                                               \
    GET_ROW(desc, (table), (index), name)
#define CHECK_TEXT(text, want) CHECK_THAT(!strcmp(text_of(text), (want)), "%s is '%s'", #text, text_of(text))

#endif
