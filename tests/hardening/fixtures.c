#include "fixtures.h"

#include "base/envelope.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_BYTES = 1 << 19,
    REVISION_AT = 12,
};

const char *fixture_path(int format, const char *name) {
    char relative[128];
    snprintf(relative, sizeof relative, "tests/hardening/format%d/%s", format, name);
    return source_path(relative);
}

fixture read_fixture(int format, const char *name) {
    FILE *file = fopen(fixture_path(format, name), "rb");
    CHECK_THAT(file, "cannot open %s", fixture_path(format, name));
    fixture read = {calloc(MOST_BYTES, 1), 0};
    read.size = read.bytes ? fread(read.bytes, 1, MOST_BYTES - 1, file) : 0;
    fclose(file);
    CHECK(read.size);
    if (format > 1) {
        memset(read.bytes + REVISION_AT, 0, sizeof(uint32_t));
        rs_envelope_reseal(read.bytes, read.size);
    }
    return read;
}

rigsim_desc *stored_desc(int role) {
    fixture packed = read_fixture(1, (char[]){'r', 'i', 'g', (char)('1' + role), 0});
    rigsim_desc *desc = NULL;
    rigsim_status status = rigsim_desc_unpack(packed.bytes, packed.size, NULL, &desc, NULL);
    free(packed.bytes);
    CHECK_OK(status);
    return desc;
}
