// PNG images, of every colour type and depth, as data: gamma and colour profiles are ignored.
#ifndef RS_PNG_PNG_H
#define RS_PNG_PNG_H

#include "base/log.h"
#include "text/slice.h"

#define RS_PNG_MAX_PIXELS 100000000
#define RS_PNG_FULL 65535 // the value of a channel at full scale

// The samples stay packed as the file has them, so that a large image takes little room.
typedef struct rs_png {
    uint32_t width, height;
    uint32_t colour_type, depth, channels;
    bool is_interlaced;
    struct rs_png_pass {
        uint8_t *rows; // each begins with the byte that named its filter
        size_t stride;
        uint32_t width, height;
    } passes[7];
    const uint8_t *palette, *transparency; // as their chunks have them
    uint32_t palette_bytes, transparency_bytes;
} rs_png;

bool rs_is_png(rs_slice bytes);

// The image lives in `pool`, and in `bytes` too. Fails with MEMORY, or with INPUT or LIMIT and an error that
// names `path`.
rigsim_status rs_png_decode(rs_slice bytes, const char *path, rs_pool *pool, rs_log *log, rs_png *image);

// Red, green, blue and alpha, each from 0 to RS_PNG_FULL. Row 0 is the first in the file.
void rs_png_pixel(const rs_png *image, uint32_t column, uint32_t row, uint32_t rgba[4]);

#endif
