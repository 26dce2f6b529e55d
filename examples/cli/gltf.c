// The file: lists of JSON, and the bytes that they point into.
#include "gltf.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

enum {
    ALIGNMENT = 4,
    HEADER_BYTES = 12,
    CHUNK_HEADER_BYTES = 8,
    PRINT_BYTES = 400, // of one call's text, which never holds a name
    UNSIGNED_SHORT = 5123,
    UNSIGNED_INT = 5125,
    FLOAT = 5126,
    VERTEX_BUFFER = 34962,
    INDEX_BUFFER = 34963,
};

static char *extend(gltf_text *text, size_t size) {
    if (text->size + size >= text->room) {
        text->room = 2 * (text->size + size) + 1;
        text->bytes = resize_array(text->bytes, text->room, 1);
    }
    text->size += size;
    return text->bytes + text->size - size;
}

static void append(gltf_text *text, const void *bytes, size_t size) {
    if (size)
        memcpy(extend(text, size), bytes, size);
}

static void put(gltf_text *text, const char *string) {
    append(text, string, strlen(string));
}

static void pad(gltf_text *text, char filler) {
    while (text->size % ALIGNMENT)
        *extend(text, 1) = filler;
}

static void put_little_endian(gltf_text *text, uint32_t value, size_t size) {
    char *bytes = extend(text, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (char)(value >> 8 * i);
}

uint32_t gltf_item(gltf *doc, gltf_list list) {
    put(&doc->lists[list], doc->lists[list].count ? "," : "");
    return doc->lists[list].count++;
}

void gltf_print(gltf *doc, gltf_list list, const char *pattern, ...) {
    char text[PRINT_BYTES];
    va_list arguments;
    va_start(arguments, pattern);
    vsnprintf(text, sizeof text, pattern, arguments);
    va_end(arguments);
    put(&doc->lists[list], text);
}

void gltf_name(gltf *doc, gltf_list list, const char *name) {
    char *quoted = json_string(name);
    put(&doc->lists[list], "{\"name\":");
    put(&doc->lists[list], quoted);
    free(quoted);
}

// Of all that has been stored from `start` on. `target` may be 0.
static uint32_t add_view(gltf *doc, size_t start, uint32_t target) {
    uint32_t view = gltf_item(doc, GLTF_VIEWS);
    gltf_print(doc, GLTF_VIEWS, "{\"buffer\":0,\"byteOffset\":%u,\"byteLength\":%u", (unsigned)start,
               (unsigned)(doc->binary.size - start));
    gltf_print(doc, GLTF_VIEWS, target ? ",\"target\":%u}" : "}", (unsigned)target);
    pad(&doc->binary, 0);
    return view;
}

uint32_t gltf_bytes(gltf *doc, const void *bytes, size_t size) {
    append(&doc->binary, bytes, size);
    return add_view(doc, doc->binary.size - size, 0);
}

static uint32_t open_accessor(gltf *doc, uint32_t view, unsigned component, size_t count, size_t width) {
    static const char *const TYPES[] = {"", "SCALAR", "VEC2", "VEC3", "VEC4"};
    uint32_t accessor = gltf_item(doc, GLTF_ACCESSORS);
    gltf_print(doc, GLTF_ACCESSORS, "{\"bufferView\":%u,\"componentType\":%u,\"count\":%u,\"type\":\"%s\"",
               (unsigned)view, component, (unsigned)count, TYPES[width]);
    return accessor;
}

uint32_t gltf_indices(gltf *doc, const uint32_t *indices, uint32_t count, uint32_t vertex_count) {
    bool is_narrow = vertex_count <= UINT16_MAX;
    size_t start = doc->binary.size;
    for (uint32_t i = 0; i < count; i++)
        put_little_endian(&doc->binary, indices[i], is_narrow ? sizeof(uint16_t) : sizeof(uint32_t));
    uint32_t accessor = open_accessor(doc, add_view(doc, start, INDEX_BUFFER),
                                      is_narrow ? UNSIGNED_SHORT : UNSIGNED_INT, count, 1);
    gltf_print(doc, GLTF_ACCESSORS, "}");
    return accessor;
}

uint32_t gltf_floats(gltf *doc, const float *values, size_t count, size_t width, size_t stride,
                     bool of_vertices) {
    float bounds[2][4] = {{FLT_MAX, FLT_MAX, FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX, -FLT_MAX, -FLT_MAX}};
    size_t start = doc->binary.size;
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < width; k++) {
            float value = isfinite(values[i * stride + k]) ? values[i * stride + k] : 0;
            uint32_t bits;
            memcpy(&bits, &value, sizeof bits);
            put_little_endian(&doc->binary, bits, sizeof bits);
            bounds[0][k] = value < bounds[0][k] ? value : bounds[0][k];
            bounds[1][k] = value > bounds[1][k] ? value : bounds[1][k];
        }
    }
    uint32_t accessor =
        open_accessor(doc, add_view(doc, start, of_vertices ? VERTEX_BUFFER : 0), FLOAT, count, width);
    for (size_t i = 0; i < 2 * width; i++)
        gltf_print(doc, GLTF_ACCESSORS, "%s%.9g",
                   i % width ? ","
                   : i       ? "],\"max\":["
                             : ",\"min\":[",
                   bounds[i / width][i % width]);
    gltf_print(doc, GLTF_ACCESSORS, "]}");
    return accessor;
}

// The format allows no empty list.
static void put_list(gltf_text *json, const char *before, const gltf_text *list, const char *after) {
    if (!list->count)
        return;
    put(json, before);
    append(json, list->bytes, list->size);
    put(json, after);
}

static gltf_text json_of(const gltf *doc) {
    static const char *const OPENINGS[GLTF_ROOTS] = {",\"nodes\":[",      ",\"meshes\":[", ",\"materials\":[",
                                                     ",\"textures\":[",   ",\"images\":[", ",\"accessors\":[",
                                                     ",\"bufferViews\":["};
    gltf_text json = {0};
    put(&json, "{\"asset\":{\"version\":\"2.0\",\"generator\":\"rigsim\"}");
    put(&json, doc->has_unlit ? ",\"extensionsUsed\":[\"KHR_materials_unlit\"]" : "");
    put(&json, doc->lists[GLTF_TEXTURES].count ? ",\"samplers\":[{},{\"wrapS\":33071,\"wrapT\":33071}]" : "");
    put_list(&json, ",\"scene\":0,\"scenes\":[{\"nodes\":[", &doc->lists[GLTF_ROOTS], "]}]");
    put_list(&json, ",\"animations\":[{\"name\":\"run\",\"channels\":[", &doc->lists[GLTF_CHANNELS], "]");
    put_list(&json, ",\"samplers\":[", &doc->lists[GLTF_SAMPLERS], "]}]");
    for (gltf_list list = 0; list < GLTF_ROOTS; list++)
        put_list(&json, OPENINGS[list], &doc->lists[list], "]");
    char buffers[PRINT_BYTES];
    snprintf(buffers, sizeof buffers, ",\"buffers\":[{\"byteLength\":%u}]}", (unsigned)doc->binary.size);
    put(&json, doc->binary.size ? buffers : "}");
    pad(&json, ' ');
    return json;
}

static void put_chunk(FILE *out, const char *kind, const gltf_text *chunk) {
    gltf_text header = {0};
    put_little_endian(&header, (uint32_t)chunk->size, sizeof(uint32_t));
    append(&header, kind, sizeof(uint32_t));
    fwrite(header.bytes, 1, header.size, out);
    fwrite(chunk->bytes, 1, chunk->size, out);
    free(header.bytes);
}

bool finish_gltf(gltf *doc, FILE *out) {
    gltf_text json = json_of(doc), header = {0};
    uint64_t size = (uint64_t)HEADER_BYTES + CHUNK_HEADER_BYTES + json.size +
                    (doc->binary.size ? CHUNK_HEADER_BYTES + doc->binary.size : 0);
    if (size <= UINT32_MAX) {
        put(&header, "glTF");
        put_little_endian(&header, 2, sizeof(uint32_t));
        put_little_endian(&header, (uint32_t)size, sizeof(uint32_t));
        fwrite(header.bytes, 1, header.size, out);
        put_chunk(out, "JSON", &json);
        if (doc->binary.size)
            put_chunk(out, "BIN", &doc->binary);
    }
    for (gltf_list list = 0; list < GLTF_LISTS; list++)
        free(doc->lists[list].bytes);
    free(doc->binary.bytes);
    free(json.bytes);
    free(header.bytes);
    return size <= UINT32_MAX;
}
