// Decoding and encoding pictures, which is ImageMagick's work. A build without it has images_absent.c.
#ifndef EXAMPLES_IMAGES_H
#define EXAMPLES_IMAGES_H

#include "host.h"

#define MAX_IMAGE_SIDE 16384 // pixels

typedef struct image {
    size_t width, height;
    uint8_t (*pixels)[4]; // red, green, blue and alpha, top row first; the caller frees them
} image;

extern const bool HAS_IMAGE_LIBRARY;

// Without pixels if it cannot be decoded.
image decode_image(const rigsim_model_texture *texture);

// The caller frees it.
void *encode_png(const image *picture, size_t *size);

#endif
