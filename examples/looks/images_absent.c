// For a build without ImageMagick.
#include "images.h"

const bool HAS_IMAGE_LIBRARY = false;

image decode_image(const rigsim_model_texture *texture) {
    (void)texture;
    return (image){0};
}

void *encode_png(const image *picture, size_t *size) {
    (void)picture;
    *size = 0;
    return NULL;
}
