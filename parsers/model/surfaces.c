// Materials for the surfaces of a map, which files name and do not describe.
#include "model/map.h"
#include "model/textures.h"

#include <string.h>

enum {
    SIDE = 32, // pixels of the grain
    PIXEL_BYTES = SIDE * (SIDE + 1),
    DARKEST = 216,
    ADLER_MODULUS = 65521,
    PNG_BYTES = 8 + 25 + 12 + 11 + PIXEL_BYTES + 12,
};

// The first whose word is in the name.
static const struct {
    const char *word;
    rs_vec colour;
} COLOURS[] = {
    {"asphalt", {0.085f, 0.085f, 0.09f}}, {"road", {0.085f, 0.085f, 0.09f}},
    {"concrete", {0.36f, 0.35f, 0.33f}},  {"gravel", {0.27f, 0.23f, 0.17f}},
    {"dirt", {0.2f, 0.13f, 0.07f}},       {"mud", {0.09f, 0.055f, 0.03f}},
    {"rock", {0.2f, 0.19f, 0.18f}},       {"sand", {0.55f, 0.44f, 0.25f}},
    {"snow", {0.85f, 0.87f, 0.9f}},       {"ice", {0.55f, 0.7f, 0.8f}},
    {"metal", {0.45f, 0.47f, 0.5f}},      {"wood", {0.25f, 0.14f, 0.06f}},
    {"water", {0.03f, 0.1f, 0.16f}},      {"grass", {0.12f, 0.2f, 0.06f}},
};

static unsigned char *put_word(unsigned char *at, uint32_t word) {
    for (int shift = 24; shift >= 0; shift -= 8)
        *at++ = (unsigned char)(word >> shift);
    return at;
}

// `body` starts with the chunk's kind.
static unsigned char *put_chunk(unsigned char *at, const void *body, uint32_t size) {
    at = memcpy(put_word(at, size - 4), body, size);
    uint32_t check = UINT32_MAX;
    for (uint32_t bit = 0; bit < 8 * size; bit++)
        check = check >> 1 ^ ((check ^ (uint32_t)at[bit / 8] >> bit % 8) & 1 ? 0xedb88320u : 0);
    return put_word(at + size, ~check);
}

// Grey noise as a PNG, which every host can decode. Its one block is stored, not compressed.
static void write_grain(unsigned char png[PNG_BYTES]) {
    static const unsigned char HEADER[] = {'I', 'H', 'D', 'R', 0, 0, 0, SIDE, 0, 0, 0, SIDE, 8, 0, 0, 0, 0};
    unsigned char data[4 + 11 + PIXEL_BYTES] = {'I',
                                                'D',
                                                'A',
                                                'T',
                                                0x78,
                                                1,
                                                1,
                                                PIXEL_BYTES & 0xff,
                                                PIXEL_BYTES >> 8,
                                                0xff - (PIXEL_BYTES & 0xff),
                                                0xff - (PIXEL_BYTES >> 8)};
    unsigned char *pixels = data + 11;
    uint64_t seed = 0;
    uint32_t sum = 1, sum_of_sums = 0;
    for (uint32_t i = 0; i < PIXEL_BYTES; i++) {
        bool starts_row = i % (SIDE + 1) == 0; // with the number of its filter
        pixels[i] = (unsigned char)(starts_row ? 0 : DARKEST + rs_random(&seed) % (UINT8_MAX + 1 - DARKEST));
        sum = (sum + pixels[i]) % ADLER_MODULUS;
        sum_of_sums = (sum_of_sums + sum) % ADLER_MODULUS;
    }
    put_word(pixels + PIXEL_BYTES, sum_of_sums << 16 | sum);
    png = put_word(put_word(png, 0x89504e47), 0x0d0a1a0a);
    put_chunk(put_chunk(put_chunk(png, HEADER, sizeof HEADER), data, sizeof data), "IEND", 4);
}

static uint32_t grain_of(model_map *m) {
    model_builder *b = m->b;
    unsigned char *png = m->grain ? NULL : RS_TAKE(&b->model->pool, unsigned char, PNG_BYTES);
    rigsim_model_texture *texture =
        png ? MODEL_GROW(b, &b->model->lists[RIGSIM_MODEL_TEXTURES], rigsim_model_texture) : NULL;
    if (texture) {
        write_grain(png);
        *texture = (rigsim_model_texture){RIGSIM_IMAGE_PNG, PNG_BYTES, png, "grain.png"};
        m->grain = rs_model_count(b, RIGSIM_MODEL_TEXTURES);
    }
    return m->grain - 1;
}

static rs_vec colour_of(rs_slice name, bool is_ground) {
    for (uint32_t i = 0; i < RS_COUNT_OF(COLOURS); i++)
        for (uint32_t at = 0; at < name.length; at++)
            if (rs_slice_starts_any_case(rs_slice_after(name, at), COLOURS[i].word))
                return COLOURS[i].colour;
    return COLOURS[is_ground ? RS_COUNT_OF(COLOURS) - 1 : 2].colour;
}

// A first layer that spans the map is a picture of all of it. One that repeats lies wherever the land use
// says no more than grass, and past the border too.
static bool use_first_layer(model_map *m, rs_slice name, surface_use use, model_finish *finish) {
    rigsim_map_layer layer;
    if (rigsim_map_get(m->terrain, RIGSIM_MAP_LAYERS, 0, &layer, sizeof layer) || !*layer.texture)
        return false;
    bool is_plain = !name.length || rs_slice_starts_any_case(name, "grass");
    if (layer.size >= m->info.size ? use != USE_GROUND : !is_plain)
        return false;
    if (!rs_model_find_texture(m->b, rs_slice_of(layer.texture))) {
        rs_model_miss(m->b, "missing-texture", "texture", rs_slice_of(layer.texture));
        return false;
    }
    finish->texture = rs_slice_of(layer.texture);
    finish->texture_scale[0] = finish->texture_scale[1] =
        rs_clamp((float)layer.size, 0.01f, 1e6f) / GRAIN_SIZE;
    finish->texture_centre = 0;
    return true;
}

uint32_t rs_model_surface(model_map *m, uint32_t surface, surface_use use) {
    bool is_ground = use != USE_SOLID;
    model_builder *b = m->b;
    uint32_t *known = &m->materials[use][surface % MAP_SURFACES];
    if (*known || rs_model_failed(b))
        return *known - 1;
    rigsim_map_surface named = {.name = ""};
    rigsim_map_get(m->terrain, RIGSIM_MAP_SURFACES, surface, &named, sizeof named);
    rs_slice name = rs_slice_of(named.name);
    model_finish finish = rs_model_plain_finish(b->place);
    finish.material.roughness = 1;
    finish.material.flags = is_ground ? 0 : RIGSIM_SHADING_TWO_SIDED;
    bool has_layer = is_ground && use_first_layer(m, name, use, &finish);
    if (!has_layer)
        rs_vec_store(finish.material.colour, colour_of(name, is_ground));
    uint32_t grain = has_layer ? RIGSIM_NONE : grain_of(m);
    *known =
        rs_model_add_material(b, name.length ? name : rs_slice_of(is_ground ? "ground" : "solid"), &finish) +
        1;
    if (*known && !has_layer)
        MODEL_ITEMS(rigsim_model_material, b->model->lists[RIGSIM_MODEL_MATERIALS])
    [*known - 1].texture = grain;
    return *known - 1;
}
