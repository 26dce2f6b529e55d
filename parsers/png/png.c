#include "png/png.h"

#include "png/inflate.h"

#include <stdlib.h>
#include <string.h>

static const char SIGNATURE[] = "\x89PNG\r\n\x1a\n";

enum {
    CHUNK_FRAME_BYTES = 12, // its length and its type before it, and its CRC after
    HEADER_BYTES = 13,
    PASSES = 7,
};

enum {
    GREY = 0,
    RGB = 2,
    PALETTE = 3,
    GREY_ALPHA = 4,
    RGBA = 6
};
enum {
    FILTER_NONE,
    FILTER_LEFT,
    FILTER_UP,
    FILTER_AVERAGE,
    FILTER_PAETH
};

// Each pass of an interlaced image has the pixels of one lattice.
static const struct {
    uint8_t column, row, across, down;
} LATTICES[PASSES] = {{0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8}, {2, 0, 4, 4},
                      {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};

typedef struct decoder {
    rs_slice file;
    rs_place place;
    rs_log *log;
    rs_png *image;
    uint32_t crc_table[256];
    uint8_t *stream; // the data chunks, joined
    size_t stream_size;
} decoder;

static uint32_t big_endian(const uint8_t *bytes) {
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static rigsim_status refuse(decoder *d, const char *fault) {
    rs_log_error(d->log, d->place, "damaged-image", "%s; save the image again", fault);
    return RIGSIM_ERROR_INPUT;
}

static void make_crc_table(uint32_t table[256]) {
    for (uint32_t byte = 0; byte < 256; byte++) {
        table[byte] = byte;
        for (int bit = 0; bit < 8; bit++)
            table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xedb88320u : 0);
    }
}

static uint32_t crc_of(const decoder *d, const uint8_t *bytes, size_t size) {
    uint32_t crc = UINT32_MAX;
    for (size_t i = 0; i < size; i++)
        crc = d->crc_table[(crc ^ bytes[i]) & 0xff] ^ crc >> 8;
    return ~crc;
}

static bool read_header(rs_png *image, const uint8_t *header) {
    static const struct {
        uint8_t channels, least_depth, most_depth;
    } TYPES[] = {[GREY] = {1, 1, 16},
                 [RGB] = {3, 8, 16},
                 [PALETTE] = {1, 1, 8},
                 [GREY_ALPHA] = {2, 8, 16},
                 [RGBA] = {4, 8, 16}};
    uint32_t depth = header[8], type = header[9];
    if (type > RGBA || !depth || depth & (depth - 1) || depth < TYPES[type].least_depth ||
        depth > TYPES[type].most_depth || header[10] || header[11] || header[12] > 1)
        return false;
    *image = (rs_png){big_endian(header),   big_endian(header + 4),     type, depth,
                      TYPES[type].channels, .is_interlaced = header[12]};
    return image->width && image->height;
}

// False for a chunk that is wrong, or that cannot be done without and is not known.
static bool read_chunk(decoder *d, rs_slice type, const uint8_t *data, uint32_t size) {
    rs_png *image = d->image;
    if (!image->width)
        return rs_slice_is(type, "IHDR") && size == HEADER_BYTES && read_header(image, data);
    if (rs_slice_is(type, "IDAT")) {
        memcpy(d->stream + d->stream_size, data, size);
        d->stream_size += size;
    } else if (rs_slice_is(type, "PLTE")) {
        image->palette = data;
        image->palette_bytes = size;
    } else if (rs_slice_is(type, "tRNS")) {
        image->transparency = data;
        image->transparency_bytes = size;
    } else {
        return false;
    }
    return true;
}

static rigsim_status read_chunks(decoder *d) {
    make_crc_table(d->crc_table);
    for (uint32_t at = sizeof SIGNATURE - 1, size;; at += CHUNK_FRAME_BYTES + size) {
        const uint8_t *chunk = (const uint8_t *)d->file.text + at;
        uint32_t left = d->file.length - at;
        if (left < CHUNK_FRAME_BYTES || (size = big_endian(chunk)) > left - CHUNK_FRAME_BYTES)
            return refuse(d, "the file is cut short");
        rs_slice type = {d->file.text + at + 4, 4};
        if (rs_slice_is(type, "IEND"))
            return RIGSIM_OK;
        bool is_ancillary = type.text[0] >= 'a' && !rs_slice_is(type, "tRNS");
        if (is_ancillary || (crc_of(d, chunk + 4, 4 + (size_t)size) == big_endian(chunk + 8 + size) &&
                             read_chunk(d, type, chunk + 8, size)))
            continue;
        rs_log_error(d->log, d->place, "damaged-image",
                     "the chunk at byte %u is damaged; save the image again", (unsigned)at);
        return RIGSIM_ERROR_INPUT;
    }
}

static uint32_t count_on_lattice(uint32_t size, uint32_t first, uint32_t step) {
    return (size + step - 1 - first) / step;
}

// Returns the bytes that all the passes take.
static size_t plan_passes(rs_png *image) {
    size_t bytes = 0;
    for (uint32_t p = 0; p < (image->is_interlaced ? PASSES : 1); p++) {
        struct rs_png_pass *pass = &image->passes[p];
        *pass = (struct rs_png_pass){.width = image->width, .height = image->height};
        if (image->is_interlaced) {
            pass->width = count_on_lattice(image->width, LATTICES[p].column, LATTICES[p].across);
            pass->height =
                pass->width ? count_on_lattice(image->height, LATTICES[p].row, LATTICES[p].down) : 0;
        }
        pass->stride = 1 + (size_t)(((uint64_t)pass->width * image->channels * image->depth + 7) / 8);
        bytes += pass->stride * pass->height;
    }
    return bytes;
}

static int predict(uint32_t filter, int left, int up, int corner) {
    if (filter == FILTER_LEFT)
        return left;
    if (filter == FILTER_UP)
        return up;
    if (filter == FILTER_AVERAGE)
        return (left + up) / 2;
    int from_left = abs(up - corner), from_up = abs(left - corner), from_corner = abs(left + up - 2 * corner);
    if (from_left <= from_up && from_left <= from_corner)
        return left;
    return from_up <= from_corner ? up : corner;
}

static bool unfilter(const struct rs_png_pass *pass, size_t pixel_bytes) {
    for (uint32_t j = 0; j < pass->height; j++) {
        uint8_t *row = pass->rows + j * pass->stride;
        const uint8_t *above = j ? row - pass->stride : NULL;
        const uint32_t filter = row[0];
        if (filter > FILTER_PAETH)
            return false;
        for (size_t i = 1; filter != FILTER_NONE && i < pass->stride; i++) {
            bool has_left = i > pixel_bytes;
            row[i] =
                (uint8_t)(row[i] + predict(filter, has_left ? row[i - pixel_bytes] : 0, above ? above[i] : 0,
                                           above && has_left ? above[i - pixel_bytes] : 0));
        }
    }
    return true;
}

static rigsim_status read_pixels(decoder *d, rs_pool *pool) {
    rs_png *image = d->image;
    if ((uint64_t)image->width * image->height > RS_PNG_MAX_PIXELS) {
        rs_log_error(d->log, d->place, "image-too-large",
                     "it is %u by %u, and an image may have %d pixels at most", (unsigned)image->width,
                     (unsigned)image->height, RS_PNG_MAX_PIXELS);
        return RIGSIM_ERROR_LIMIT;
    }
    size_t size = plan_passes(image);
    if (!image->width || size / RS_INFLATE_MOST_GROWTH > d->stream_size ||
        (image->colour_type == PALETTE && !image->palette))
        return refuse(d, "its pixels or its palette are missing");
    uint8_t *rows = RS_TAKE(pool, uint8_t, size);
    if (!rows)
        return RIGSIM_ERROR_MEMORY;
    bool is_sound = rs_inflate(d->stream, d->stream_size, rows, size);
    for (struct rs_png_pass *pass = image->passes; is_sound && pass < image->passes + PASSES; pass++) {
        pass->rows = rows;
        rows += pass->stride * pass->height;
        is_sound = unfilter(pass, (image->channels * image->depth + 7) / 8);
    }
    return is_sound ? RIGSIM_OK : refuse(d, "its compressed pixels are damaged");
}

bool rs_is_png(rs_slice bytes) {
    return rs_slice_starts(bytes, SIGNATURE);
}

rigsim_status rs_png_decode(rs_slice bytes, const char *path, rs_pool *pool, rs_log *log, rs_png *image) {
    *image = (rs_png){0};
    decoder d = {.file = bytes, .place = {path, 0, 0}, .log = log, .image = image};
    if (!rs_is_png(bytes))
        return refuse(&d, "this does not begin as a PNG does");
    d.stream = rs_allocate(&pool->allocator, bytes.length);
    rigsim_status status = d.stream ? read_chunks(&d) : RIGSIM_ERROR_MEMORY;
    if (status == RIGSIM_OK)
        status = read_pixels(&d, pool);
    rs_release(&pool->allocator, d.stream, bytes.length);
    return status;
}

// ---- pixels

static uint32_t sample_at(const uint8_t *samples, size_t index, uint32_t depth) {
    if (depth == 16)
        return (uint32_t)samples[2 * index] << 8 | samples[2 * index + 1];
    size_t bit = index * depth;
    return samples[bit / 8] >> (8 - depth - bit % 8) & ((1u << depth) - 1);
}

static void read_samples(const rs_png *image, uint32_t column, uint32_t row, uint32_t samples[4]) {
    uint32_t p = 0;
    if (image->is_interlaced) {
        while (column % LATTICES[p].across != LATTICES[p].column || row % LATTICES[p].down != LATTICES[p].row)
            p++;
        column /= LATTICES[p].across;
        row /= LATTICES[p].down;
    }
    const uint8_t *packed = image->passes[p].rows + row * image->passes[p].stride + 1;
    for (uint32_t c = 0; c < image->channels; c++)
        samples[c] = sample_at(packed, (size_t)column * image->channels + c, image->depth);
}

// An index past the palette is black, as libpng has it.
static void look_up(const rs_png *image, uint32_t index, uint32_t rgba[4]) {
    const uint32_t scale = RS_PNG_FULL / UINT8_MAX;
    for (uint32_t c = 0; c < 3; c++)
        rgba[c] = index < image->palette_bytes / 3 ? scale * image->palette[3 * index + c] : 0;
    rgba[3] = index < image->transparency_bytes ? scale * image->transparency[index] : RS_PNG_FULL;
}

void rs_png_pixel(const rs_png *image, uint32_t column, uint32_t row, uint32_t rgba[4]) {
    uint32_t samples[4] = {0};
    read_samples(image, column, row, samples);
    if (image->colour_type == PALETTE) {
        look_up(image, samples[0], rgba);
        return;
    }
    uint32_t scale = RS_PNG_FULL / ((1u << image->depth) - 1), colours = image->channels < 3 ? 1 : 3;
    bool is_clear = image->transparency_bytes == 2 * colours; // that chunk then names the one clear colour
    for (uint32_t c = 0; c < 3; c++) {
        rgba[c] = scale * samples[c % colours];
        is_clear = is_clear && samples[c % colours] == sample_at(image->transparency, c % colours, 16);
    }
    rgba[3] = image->channels > colours ? scale * samples[colours] : is_clear ? 0 : RS_PNG_FULL;
}
