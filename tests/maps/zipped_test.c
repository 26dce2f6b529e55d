// Real maps as they are published: each is zipped, and read as the command reads it.
#include "loader.h"
#include "outing.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

// nftw passes nothing of its caller's.
static zip_t *packing;
static size_t prefix_length;

static int pack_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)place;
    if (kind != FTW_F)
        return 0;
    zip_int64_t index =
        zip_file_add(packing, path + prefix_length + 1, zip_source_file(packing, path, 0, 0), 0);
    return index < 0 || zip_set_file_compression(packing, (zip_uint64_t)index, ZIP_CM_DEFLATE, 1);
}

static rigsim_terrain *load_from_zip(const char *map) {
    char folder[1024], scratch[] = "zipped-XXXXXX", zip[64], inside[128];
    snprintf(folder, sizeof folder, "%s", corpus_path("maps", map));
    *strrchr(folder, '/') = 0;
    prefix_length = strlen(folder);
    CHECK(mkdtemp(scratch));
    snprintf(zip, sizeof zip, "%s/map.zip", scratch);
    snprintf(inside, sizeof inside, "%s%s", zip, strrchr(map, '/'));
    packing = zip_open(zip, ZIP_CREATE, NULL);
    CHECK(packing && nftw(folder, pack_file, 8, 0) == 0 && zip_close(packing) == 0);
    loader from = {0};
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    rigsim_terrain *terrain = load_terrain(&from, inside, &options);
    close_loader(&from);
    CHECK(remove(zip) == 0 && rmdir(scratch) == 0 && terrain);
    return terrain;
}

static void the_semi_crosses_bridges_on_zipped_maps(void) {
    check_semi_crosses_bridges(load_from_zip);
}

TEST_MAIN(CASE(the_semi_crosses_bridges_on_zipped_maps))
