// The tables of figures that come with the corpora, and whole files.
#ifndef TESTS_MAPS_EXPECTED_H
#define TESTS_MAPS_EXPECTED_H

#include <stdbool.h>
#include <stddef.h>

enum {
    MOST_CELLS = 16,
};

// Calls `check` with the cells of each row of this kind in a corpus's EXPECTED.tsv, and returns how many
// there were. Skips the case if the corpus is absent.
int each_expected(const char *corpus, const char *kind, void (*check)(const char *corpus, char **cells));

// The path of a file of a corpus; see shared_path.
const char *corpus_path(const char *corpus, const char *name);

// The caller frees it. A NUL follows.
char *read_whole(const char *path, size_t *size);

#endif
