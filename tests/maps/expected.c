#include "expected.h"

#include "../support/harness.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *corpus_path(const char *corpus, const char *name) {
    char relative[512];
    snprintf(relative, sizeof relative, "corpus/%s/%s", corpus, name);
    return shared_path(relative);
}

char *read_whole(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    CHECK_THAT(file, "cannot open %s", path);
    fseek(file, 0, SEEK_END);
    *size = (size_t)ftell(file);
    fseek(file, 0, SEEK_SET);
    char *bytes = calloc(*size + 1, 1);
    CHECK(bytes && fread(bytes, 1, *size, file) == *size);
    fclose(file);
    return bytes;
}

int each_expected(const char *corpus, const char *kind, void (*check)(const char *corpus, char **cells)) {
    size_t size;
    char *text = read_whole(corpus_path(corpus, "EXPECTED.tsv"), &size);
    int rows = 0;
    for (char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        *end = 0;
        char *cells[MOST_CELLS] = {line};
        for (int i = 1; i < MOST_CELLS && (line = strchr(line, '\t')); i++) {
            *line++ = 0;
            cells[i] = line;
        }
        if (strcmp(cells[0], kind) == 0) {
            check(corpus, cells);
            rows++;
        }
    }
    free(text);
    return rows;
}
