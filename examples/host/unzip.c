#include "unzip.h"

#include <stdlib.h>
#include <zip.h>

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

struct zip *unzip_open(const char *path, size_t *count, fault *why) {
    zip_error_t error;
    zip_error_init(&error);
    zip_source_t *source = zip_source_file_create(path, 0, -1, &error);
    zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &error) : NULL;
    if (!zip) {
        explain(&error, why);
        zip_source_free(source);
    }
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

const char *unzip_name(struct zip *zip, size_t index) {
    const char *name = zip_get_name(zip, index, ZIP_FL_ENC_GUESS);
    return name ? name : "";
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
    if (header.size > RIGSIM_MAX_FILE_BYTES) {
        SET_FAULT(why, "file-too-large", "this unpacks to more than the limit of %d MiB",
                  RIGSIM_MAX_FILE_BYTES >> 20);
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
