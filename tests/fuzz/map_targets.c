// The targets that read a map's binary files.
#include "ogre/mesh.h"
#include "png/png.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>

void fuzz_mesh(fuzz_input input, ledger *book) {
    rs_pool pool = {.allocator = ledger_allocator(book)};
    rs_log log = {0};
    rs_ogre_mesh mesh;
    rigsim_status status = rs_ogre_parse_mesh((rs_slice){(const char *)input.bytes, (uint32_t)input.size}, "",
                                              &pool, &log, &mesh);
    fuzz_require(!status || status == RIGSIM_ERROR_MEMORY || log.errors, "a failure has no error");
    for (size_t i = 0; !status && i < (size_t)3 * mesh.triangle_count; i++)
        fuzz_require(mesh.indices[i] < mesh.vertex_count, "an index is out of range");
    rs_pool_release(&pool);
}

// A fuzzer cannot guess checksums, so those of the chunks are mended first.
static void mend_chunks(unsigned char *file, size_t size) {
    for (size_t at = 8, length; at + 12 <= size; at += 12 + length) {
        length =
            (size_t)file[at] << 24 | (size_t)file[at + 1] << 16 | (size_t)file[at + 2] << 8 | file[at + 3];
        if (length > size - at - 12)
            return;
        uint32_t crc = UINT32_MAX;
        for (size_t bit = 0; bit < 8 * (length + 4); bit++)
            crc = crc >> 1 ^ ((crc ^ (uint32_t)file[at + 4 + bit / 8] >> bit % 8) & 1 ? 0xedb88320u : 0);
        for (size_t i = 0; i < 4; i++)
            file[at + 8 + length + i] = (unsigned char)(~crc >> (24 - 8 * i));
    }
}

void fuzz_png(fuzz_input input, ledger *book) {
    enum {
        MOST_PIXELS = 4096, // that are looked at, from the last back
    };
    unsigned char *file = malloc(input.size + !input.size);
    if (!file)
        return;
    mend_chunks(memcpy(file, input.bytes, input.size), input.size);
    rs_pool pool = {.allocator = ledger_allocator(book)};
    rs_log log = {0};
    rs_png image;
    rigsim_status status =
        rs_png_decode((rs_slice){(const char *)file, (uint32_t)input.size}, "", &pool, &log, &image);
    fuzz_require(!status || status == RIGSIM_ERROR_MEMORY || log.errors, "a failure has no error");
    for (uint32_t i = 0; !status && i < MOST_PIXELS && i < image.width * image.height; i++) {
        uint32_t rgba[4];
        rs_png_pixel(&image, image.width - 1 - i % image.width, image.height - 1 - i / image.width, rgba);
        fuzz_require((rgba[0] | rgba[1] | rgba[2] | rgba[3]) <= RS_PNG_FULL, "a channel is out of range");
    }
    rs_pool_release(&pool);
    free(file);
}
