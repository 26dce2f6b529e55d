// Changes to a description such as a parser's fix makes.
#ifndef TESTS_HARDENING_EDITS_H
#define TESTS_HARDENING_EDITS_H

#include "../support/workshop.h"
#include "desc/desc.h"

enum {
    MAST_BEAMS = 4,
};

// Moves every reference to a table's rows from `from` on.
void renumber_all(rigsim_desc *desc, uint32_t named, uint32_t from, int32_t by);

// Takes the row that was last added to the front of its table. Nothing may name it yet.
uint32_t to_front(rigsim_desc *desc, uint32_t table);

rigsim_node node_row(const rigsim_desc *desc, uint32_t node);

// A light node over the first four, braced to them. At the front, it and its beams come first, and it is
// marked.
uint32_t add_mast(rigsim_desc *desc, bool at_front);

#endif
