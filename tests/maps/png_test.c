// The PNG decoder, against libpng: each reads what libpng wrote.
#include "../support/harness.h"
#include "base/maths.h"
#include "expected.h"
#include "png/png.h"

#include <stdlib.h>
#include <string.h>

#ifdef HAVE_LIBPNG
#include <png.h>

typedef struct buffer {
    unsigned char *bytes;
    size_t size, at;
} buffer;

typedef struct recipe {
    int type, depth, interlace, level, strategy;
    uint32_t width, height;
    bool has_transparency;
} recipe;

static void append(png_structp png, png_bytep bytes, size_t size) {
    buffer *file = png_get_io_ptr(png);
    unsigned char *grown = realloc(file->bytes, file->size + size);
    CHECK(grown);
    memcpy(grown + file->size, bytes, size);
    *file = (buffer){grown, file->size + size, 0};
}

static void consume(png_structp png, png_bytep bytes, size_t size) {
    buffer *file = png_get_io_ptr(png);
    CHECK(file->at + size <= file->size);
    memcpy(bytes, file->bytes + file->at, size);
    file->at += size;
}

static void describe(png_structp png, png_infop info, recipe made, uint64_t *seed) {
    png_set_IHDR(png, info, made.width, made.height, made.depth, made.type, made.interlace, 0, 0);
    png_color palette[256];
    png_byte alphas[256];
    for (int i = 0; i < 256; i++) {
        uint32_t bits = rs_random(seed);
        palette[i] = (png_color){(png_byte)bits, (png_byte)(bits >> 8), (png_byte)(bits >> 16)};
        alphas[i] = (png_byte)(bits >> 24);
    }
    int colours = made.type == PNG_COLOR_TYPE_PALETTE ? 1 << made.depth : 0;
    if (colours)
        png_set_PLTE(png, info, palette, colours);
    if (made.has_transparency && !(made.type & PNG_COLOR_MASK_ALPHA))
        png_set_tRNS(png, info, alphas, colours / 2, &(png_color_16){0});
    png_set_gAMA(png, info, 0.5);
}

// Runs of black, slopes and noise, so that there are matches, and rare symbols with long codes.
static buffer write_image(recipe made, uint64_t *seed) {
    buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_compression_level(png, made.level);
    png_set_compression_strategy(png, made.strategy);
    png_set_compression_buffer_size(png, 100);
    png_set_filter(png, 0, PNG_FILTER_NONE << rs_random(seed) % 5);
    describe(png, info, made, seed);
    png_write_info(png, info);
    size_t stride = png_get_rowbytes(png, info);
    png_bytep pixels = malloc(stride * made.height);
    CHECK(pixels);
    for (size_t i = 0; i < stride * made.height; i++)
        pixels[i] = (png_byte)(i / 300 % 3 == 1 ? 0
                               : i / 300 % 3    ? i / 7
                                                : rs_random(seed) >> rs_random(seed) % 32);
    for (int pass = png_set_interlace_handling(png); pass; pass--)
        for (uint32_t row = 0; row < made.height; row++)
            png_write_row(png, pixels + row * stride);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    free(pixels);
    return file;
}

static void check_same(buffer file) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &file, consume);
    png_read_png(png, info, PNG_TRANSFORM_EXPAND | PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_GRAY_TO_RGB, NULL);
    png_bytepp rows = png_get_rows(png, info);
    size_t channels = png_get_channels(png, info);

    rs_pool pool = {0};
    rs_png image;
    CHECK_OK(
        rs_png_decode((rs_slice){(char *)file.bytes, (uint32_t)file.size}, "", &pool, &(rs_log){0}, &image));
    CHECK(image.width == png_get_image_width(png, info) && image.height == png_get_image_height(png, info));
    for (uint32_t i = 0; i < image.width * image.height; i++) {
        uint32_t column = i % image.width, row = i / image.width, rgba[4];
        rs_png_pixel(&image, column, row, rgba);
        for (size_t c = 0; c < 4; c++)
            CHECK_THAT(rgba[c] ==
                           (c < channels ? png_get_uint_16(rows[row] + 2 * (column * channels + c)) : 65535u),
                       "type %u, depth %u: pixel %u, %u", image.colour_type, image.depth, column, row);
    }
    rs_pool_release(&pool);
    png_destroy_read_struct(&png, &info, NULL);
    free(file.bytes);
}

static void agrees_on_every_type_and_depth(void) {
    static const int KINDS[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    static const int FIXED_CODES = 4; // zlib's strategy
    uint64_t seed = 1;
    for (int i = 0; i < 15 * 60; i++) {
        int round = i / 15;
        uint32_t most = round < 36 ? 9 : 150; // the smallest have empty passes
        recipe made = {KINDS[i % 15][0],
                       KINDS[i % 15][1],
                       round % 2,
                       round % 3 ? 9 : 0,
                       round % 3 == 1 ? FIXED_CODES : 0,
                       .has_transparency = round / 2 % 2};
        made.width = 1 + rs_random(&seed) % most;
        made.height = 1 + rs_random(&seed) % most;
        check_same(write_image(made, &seed));
    }
}

static void agrees_on_real_images(void) {
    static const char *const NAMES[] = {"baker-ranch/BakerRanchV2-height.png",
                                        "baker-ranch/BakerForest-traction.png",
                                        "baker-ranch/BakerForest-treedensity.png"};
    for (int i = 0; i < 3; i++) {
        buffer file = {0};
        file.bytes = (unsigned char *)read_whole(corpus_path("maps", NAMES[i]), &file.size);
        check_same(file);
    }
}

static const char *refusal(buffer file, size_t size) {
    rs_pool pool = {0};
    rigsim_report *report = NULL;
    rs_png image;
    rigsim_diagnostic said = {.code = ""};
    if (rs_png_decode((rs_slice){(char *)file.bytes, (uint32_t)size}, "a.png", &pool,
                      &(rs_log){.report = &report}, &image))
        CHECK(!rigsim_report_get(report, 0, &said, sizeof said) && strcmp(said.file, "a.png") == 0);
    CHECK(pool.bytes < 1 << 20);
    rigsim_report_destroy(report);
    rs_pool_release(&pool);
    return said.code;
}

static void refuses_any_cut_or_changed_byte(void) {
    enum {
        GAMMA_CHUNK = 33, // where it is; it is not read
        GAMMA_END = 49,
        END_CHUNK_BYTES = 12,
    };
    uint64_t seed = 2;
    buffer file = write_image((recipe){2, 8, 0, 9, 0, 20, 20, false}, &seed);
    CHECK(!*refusal(file, file.size));
    for (size_t at = 0; at < file.size; at++) {
        CHECK(strcmp(refusal(file, at), "damaged-image") == 0);
        file.bytes[at] ^= 1;
        if ((at < GAMMA_CHUNK || at >= GAMMA_END) && at < file.size - END_CHUNK_BYTES)
            CHECK_THAT(strcmp(refusal(file, file.size), "damaged-image") == 0, "byte %zu", at);
        file.bytes[at] ^= 1;
    }
    free(file.bytes);
}

// A header and nothing else.
static const char *refusal_of_size(uint32_t side) {
    buffer file = {0};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, &file, append, NULL);
    png_set_IHDR(png, info, side, side, 16, PNG_COLOR_TYPE_RGBA, 0, 0, 0);
    png_write_info(png, info);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    png_destroy_write_struct(&png, &info);
    const char *code = refusal(file, file.size);
    free(file.bytes);
    return code;
}

static void makes_no_room_for_a_false_size(void) {
    CHECK(strcmp(refusal_of_size(10000), "damaged-image") == 0);
    CHECK(strcmp(refusal_of_size(10001), "image-too-large") == 0);
}

TEST_MAIN(CASE(agrees_on_every_type_and_depth), CASE(agrees_on_real_images),
          CASE(refuses_any_cut_or_changed_byte), CASE(makes_no_room_for_a_false_size))

#else

static void agrees_with_libpng(void) {
    test_skip("libpng is not installed");
}

TEST_MAIN(CASE(agrees_with_libpng))

#endif
