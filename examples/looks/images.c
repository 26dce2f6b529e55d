#include "images.h"

#if __has_include(<MagickWand/MagickWand.h>)
#include <MagickWand/MagickWand.h>
#else
#include <wand/MagickWand.h>
#endif

#include <stdlib.h>
#include <string.h>

enum {
    QUICK_PNG = 21, // zlib's level 2, with the filter "sub"
};

const bool HAS_IMAGE_LIBRARY = true;

static MagickWand *new_wand(void) {
    if (!IsMagickWandInstantiated()) {
        MagickWandGenesis();
        atexit(MagickWandTerminus);
        MagickSetResourceLimit(WidthResource, MAX_IMAGE_SIDE);
        MagickSetResourceLimit(HeightResource, MAX_IMAGE_SIDE);
        MagickSetResourceLimit(ThreadResource, 1);
    }
    return NewMagickWand();
}

// The format is named, so that no file can choose one of the many other decoders.
image decode_image(const rigsim_model_texture *texture) {
    static const char *const FORMATS[] = {[RIGSIM_IMAGE_PNG] = "PNG:",
                                          [RIGSIM_IMAGE_JPEG] = "JPEG:",
                                          [RIGSIM_IMAGE_DDS] = "DDS:",
                                          [RIGSIM_IMAGE_TGA] = "TGA:",
                                          [RIGSIM_IMAGE_BMP] = "BMP:"};
    image picture = {0};
    MagickWand *wand = new_wand();
    if (texture->format < COUNT_OF(FORMATS) && MagickSetFilename(wand, FORMATS[texture->format]) &&
        MagickReadImageBlob(wand, texture->bytes, texture->size)) {
        MagickSetFirstIterator(wand);
        if (texture->format == RIGSIM_IMAGE_TGA) // whose rows run either way
            MagickAutoOrientImage(wand);
        picture = (image){MagickGetImageWidth(wand), MagickGetImageHeight(wand), NULL};
        picture.pixels = new_array(picture.width * picture.height, sizeof *picture.pixels);
        MagickExportImagePixels(wand, 0, 0, picture.width, picture.height, "RGBA", CharPixel, picture.pixels);
        // For a file without alpha, some decoders leave that channel unwritten.
        bool is_opaque = !MagickGetImageAlphaChannel(wand);
        for (size_t i = 0; is_opaque && i < picture.width * picture.height; i++)
            picture.pixels[i][3] = UINT8_MAX;
    }
    DestroyMagickWand(wand);
    return picture;
}

void *encode_png(const image *picture, size_t *size) {
    MagickWand *wand = new_wand();
    unsigned char *blob = NULL;
    if (MagickConstituteImage(wand, picture->width, picture->height, "RGBA", CharPixel, picture->pixels) &&
        MagickSetImageFormat(wand, "PNG32") && MagickSetCompressionQuality(wand, QUICK_PNG) &&
        MagickSetOption(wand, "png:exclude-chunk", "all"))
        blob = MagickGetImageBlob(wand, size);
    require(blob ? RIGSIM_OK : RIGSIM_ERROR_MEMORY, "encode a texture");
    void *bytes = blob ? memcpy(new_array(*size, 1), blob, *size) : NULL;
    MagickRelinquishMemory(blob);
    DestroyMagickWand(wand);
    return bytes;
}
