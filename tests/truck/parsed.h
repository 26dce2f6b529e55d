// Parses text and holds the result, until the next text is parsed or the program ends.
#ifndef TESTS_TRUCK_PARSED_H
#define TESTS_TRUCK_PARSED_H

#include "../support/workshop.h"

// A title, and nodes 0 to 3 at the origin and 1, 2 and 4 m along x, y and z. The next line is line 7.
#define FOUR_NODES "Test\nnodes\n0,0,0,0\n1,1,0,0\n2,0,2,0\n3,0,0,4\n"

extern rigsim_desc *parsed;
extern rigsim_report *report;

rigsim_status try_bytes(const void *bytes, size_t size, const rigsim_load_options *options);
// These add the `end`, and check that it loads.
void parse(const char *text);
void parse_config(const char *text, const char *config);

// A file that uses every keyword, without a fault.
const char *every_keyword(void);
// The text of a file of the source tree, until the next call.
const char *source_text(const char *relative);

uint32_t count_of(uint32_t table);
const void *row_at(uint32_t table, uint32_t index);
#define ROW(type, table, index) ((const rigsim_##type *)row_at(RIGSIM_TABLE_##table, (index)))
#define COUNT(table) count_of(RIGSIM_TABLE_##table)
#define NODE(index) ROW(node, NODES, index)
#define BEAM(index) ROW(beam, BEAMS, index)

bool text_is(rigsim_text text, const char *want);
// The list's values, with a space between them.
bool indices_are(rigsim_list list, const char *want);
bool numbers_are(rigsim_list list, const char *want);

// There is a diagnostic with this code at this place. Column 0 is not checked.
bool warned(const char *code, uint32_t line, uint32_t column);
bool is_quiet(void);

// A hash of all that the description holds.
uint64_t parsed_hash(void);

#define CHECK_CLOSE(got, want) CHECK_NEAR(got, want, 1e-6 * ((want) < 0 ? -(want) : (want)) + 1e-6)

#endif
