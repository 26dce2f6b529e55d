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

// Sets the code page, as iconv names it, of names that are not in UTF-8. False if iconv has none such.
bool unzip_use_code_page(const char *name);

// In UTF-8, for the caller to free. Sets *is_assumed if it was in neither that nor the code page that was
// set, and has been read as the format's own, 437.
char *unzip_name(struct zip *zip, size_t index, bool *is_assumed);

// Gives bytes that the caller frees, and takes their number from *allowance; or NULL and a fault.
void *unzip_entry(struct zip *zip, size_t index, size_t *size, size_t *allowance, fault *why);

#endif
