// The entries of a .zip file, by number. unzip.c reads them with libzip, and unzip_absent.c refuses to.
#ifndef EXAMPLES_UNZIP_H
#define EXAMPLES_UNZIP_H

#include "host.h"

#define MAX_ZIP_ENTRIES 100000
#define MAX_UNPACKED_BYTES 0x10000000 // 256 MiB, for all the files of one load

// Why a file cannot be had. There is none while `code` is NULL.
typedef struct fault {
    const char *code;
    char message[256];
} fault;

#define SET_FAULT(why, name, ...)                                                                            \
    ((why)->code = (name), (void)snprintf((why)->message, sizeof(why)->message, __VA_ARGS__))

struct zip;

// Gives NULL and a fault, or sets *count to the number of entries.
struct zip *unzip_open(const char *path, size_t *count, fault *why);
void unzip_close(struct zip *zip);

// In UTF-8, and otherwise as it is stored.
const char *unzip_name(struct zip *zip, size_t index);

// Gives bytes that the caller frees, and takes their number from *allowance; or NULL and a fault.
void *unzip_entry(struct zip *zip, size_t index, size_t *size, size_t *allowance, fault *why);

#endif
