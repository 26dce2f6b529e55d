#include "model/textures.h"

#include "model/files.h"

#include <string.h>

#define DAMAGED (RIGSIM_NONE - 1) // a texture that cannot be used, as it is remembered

enum {
    NAME_BYTES = 1024,
    SHORTEST_IMAGE = 19, // bytes: a TGA header and one pixel
};

// Sources often name one kind of image, and ship another.
const char *rs_model_find_texture(model_builder *b, rs_slice name) {
    static const char *const ENDINGS[] = {"dds", "png", "jpg"};
    const char *path = name.length ? rs_model_find_file(b, name) : NULL;
    uint32_t stem = rs_path_without_extension(name).length;
    for (uint32_t i = 0; !path && stem && i < RS_COUNT_OF(ENDINGS); i++) {
        char other[NAME_BYTES];
        rs_format(other, sizeof other, "%.*s.%s", (int)stem, name.text, ENDINGS[i]);
        path = rs_model_find_file(b, rs_slice_of(other));
    }
    return path;
}

// By its first bytes, since endings lie. TGA alone has no mark.
static uint32_t format_of(rs_slice bytes, const char *path) {
    static const char *const MARKS[] = {[RIGSIM_IMAGE_PNG] = "\x89PNG\r\n\x1a\n",
                                        [RIGSIM_IMAGE_JPEG] = "\xff\xd8\xff",
                                        [RIGSIM_IMAGE_DDS] = "DDS ",
                                        [RIGSIM_IMAGE_BMP] = "BM"};
    if (bytes.length < SHORTEST_IMAGE)
        return RIGSIM_NONE;
    for (uint32_t format = 0; format < RS_COUNT_OF(MARKS); format++)
        if (MARKS[format] && rs_slice_starts(bytes, MARKS[format]))
            return format;
    return rs_path_ends(path, ".tga") ? RIGSIM_IMAGE_TGA : RIGSIM_NONE;
}

static uint32_t read_texture(model_builder *b, const char *path) {
    rs_slice bytes;
    if (!rs_model_read(b, path, false, &bytes))
        return DAMAGED;
    uint32_t format = format_of(bytes, path);
    if (format == RIGSIM_NONE) {
        rs_log_warning(&b->loader->log, (rs_place){path, 0, 0}, "bad-texture",
                       "this is not a PNG, JPEG, DDS, TGA or BMP image, so a plain colour is drawn");
        return DAMAGED;
    }
    rigsim_model_texture *texture =
        MODEL_GROW(b, &b->model->lists[RIGSIM_MODEL_TEXTURES], rigsim_model_texture);
    if (!texture)
        return DAMAGED;
    *texture = (rigsim_model_texture){format, bytes.length,
                                      rs_pool_string(&b->model->pool, bytes.text, bytes.length),
                                      rs_model_name(b, rs_slice_of(path))};
    return rs_model_count(b, RIGSIM_MODEL_TEXTURES) - 1;
}

uint32_t rs_model_texture(model_builder *b, rs_names *known, rs_slice name) {
    const char *path = rs_model_find_texture(b, name);
    bool is_live =
        rs_slice_is(name, "dashtexture") || rs_slice_starts(name, "RTTTexture"); // the game draws these
    if (!path && name.length && !is_live)
        rs_model_miss(b, "missing-texture", "texture", name);
    uint32_t *texture = path ? rs_names_entry(known, rs_slice_of(path)) : NULL;
    if (texture && *texture == RIGSIM_NONE)
        *texture = read_texture(b, path);
    return texture && *texture != DAMAGED ? *texture : RIGSIM_NONE;
}
