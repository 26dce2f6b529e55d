#include "unzip.h"

#include "paths.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

#define ENTRY_MARK 0x504b0304u // "PK", 3, 4
#define LONGEST_STUB 0x1000000 // bytes before the archive: 16 MiB
#define MOST_FALSE_STARTS 16   // a program that unpacks archives has their mark in its own code
#define UTF8_BYTES 4           // the most that a character takes

static iconv_t code_page;
static bool has_code_page;

static void explain(zip_error_t *error, fault *why) {
    switch (zip_error_code_zip(error)) {
    case ZIP_ER_NOPASSWD:
    case ZIP_ER_ENCRNOTSUPP:
        SET_FAULT(why, "encrypted-archive", "this is encrypted; unpack the archive with its password first");
        break;
    case ZIP_ER_COMPNOTSUPP:
    case ZIP_ER_MULTIDISK:
        SET_FAULT(why, "unsupported-archive", "libzip cannot unpack this (%s); unpack the archive first",
                  zip_error_strerror(error));
        break;
    case ZIP_ER_OPEN:
        SET_FAULT(why, "unreadable-file", "this cannot be read (%s)", zip_error_strerror(error));
        break;
    default:
        SET_FAULT(why, "damaged-archive", "the archive is damaged, cut short or no zip (%s); get it again",
                  zip_error_strerror(error));
    }
}

static zip_t *open_at(const char *path, long start, zip_error_t *error) {
    zip_source_t *source = zip_source_file_create(path, (zip_uint64_t)start, -1, error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, error) : NULL;
    if (!zip)
        zip_source_free(source);
    return zip;
}

// A self-extracting archive follows a program, and counts its offsets from its own start. A file that begins
// as an archive is no such thing, even if it holds others.
static zip_t *open_after_stub(const char *path) {
    FILE *in = fopen(path, "rb");
    zip_t *zip = NULL;
    uint32_t latest = 0;
    int byte, tries = 0;
    for (long start = -3; in && !zip && start < LONGEST_STUB && (byte = getc(in)) != EOF; start++) {
        latest = latest << 8 | (uint32_t)byte;
        if (latest != ENTRY_MARK)
            continue;
        if (start == 0 || tries++ == MOST_FALSE_STARTS)
            break;
        zip_error_t ignored;
        zip_error_init(&ignored);
        zip = open_at(path, start, &ignored);
        zip_error_fini(&ignored);
    }
    if (in)
        fclose(in);
    return zip;
}

struct zip *unzip_open(const char *path, size_t *count, fault *why) {
    zip_error_t error;
    zip_error_init(&error);
    zip_t *zip = open_at(path, 0, &error);
    if (!zip && !(zip = open_after_stub(path)))
        explain(&error, why);
    zip_error_fini(&error);
    zip_int64_t entries = zip ? zip_get_num_entries(zip, 0) : 0;
    if (entries > MAX_ZIP_ENTRIES) {
        SET_FAULT(why, "too-many-files", "the archive holds more than the limit of %d entries",
                  MAX_ZIP_ENTRIES);
        zip_discard(zip);
        return NULL;
    }
    *count = (size_t)entries;
    return zip;
}

void unzip_close(struct zip *zip) {
    zip_discard(zip);
}

bool unzip_use_code_page(const char *name) {
    if (has_code_page)
        iconv_close(code_page);
    code_page = iconv_open("UTF-8", name);
    has_code_page = (intptr_t)code_page != -1;
    return has_code_page;
}

// NULL if it is not in the code page.
static char *convert(const char *stored) {
    size_t left = strlen(stored), room = UTF8_BYTES * left;
    char *name = new_array(room + 1, 1), *in = (char *)stored, *out = name;
    if (iconv(code_page, &in, &left, &out, &room) != (size_t)-1 &&
        iconv(code_page, NULL, NULL, &out, &room) != (size_t)-1)
        return name;
    free(name);
    return NULL;
}

char *unzip_name(struct zip *zip, size_t index, bool *is_assumed) {
    const char *name = zip_get_name(zip, index, ZIP_FL_ENC_GUESS);
    const char *stored = zip_get_name(zip, index, ZIP_FL_ENC_RAW);
    bool is_utf8 = !name || !stored || !strcmp(name, stored);
    char *converted = !is_utf8 && has_code_page ? convert(stored) : NULL;
    *is_assumed |= !is_utf8 && !converted;
    return converted ? converted : copy_text(name ? name : "", name ? strlen(name) : 0);
}

// The header may lie, so this stops one byte after the size that it states. Asking for that byte also makes
// libzip test the checksum.
static void *unpack(zip_file_t *file, size_t size, fault *why) {
    char *bytes = new_array(size + 1, 1);
    size_t done = 0;
    zip_int64_t got = 0;
    while (done <= size && (got = zip_fread(file, bytes + done, size + 1 - done)) > 0)
        done += (size_t)got;
    if (got == 0 && done == size)
        return bytes;
    if (got < 0)
        explain(zip_file_get_error(file), why);
    else
        SET_FAULT(why, "damaged-archive", "the archive is damaged (this is not of the size that it states)");
    free(bytes);
    return NULL;
}

void *unzip_entry(struct zip *zip, size_t index, size_t *size, size_t *allowance, fault *why) {
    zip_stat_t header;
    zip_file_t *file = zip_stat_index(zip, index, 0, &header) == 0 ? zip_fopen_index(zip, index, 0) : NULL;
    if (!file) {
        explain(zip_get_error(zip), why);
        return NULL;
    }
    void *bytes = NULL;
    if (header.size > RIGSIM_MAX_BINARY_BYTES) {
        SET_FAULT(why, "file-too-large", "this unpacks to more than the limit of %d MiB",
                  RIGSIM_MAX_BINARY_BYTES >> 20);
    } else if (header.size > *allowance) {
        SET_FAULT(why, "archive-too-large", "with this, the files unpack to more than the limit of %d MiB",
                  MAX_UNPACKED_BYTES >> 20);
    } else {
        *size = (size_t)header.size;
        *allowance -= *size;
        bytes = unpack(file, *size, why);
    }
    zip_fclose(file);
    return bytes;
}
