// Takes the place of unzip.c in a build without libzip. No archive opens, so only the first call is made.
#include "unzip.h"

struct zip *unzip_open(const char *path, size_t *count, fault *why) {
    (void)path, (void)count;
    SET_FAULT(why, "unsupported-archive",
              "this program was built without libzip; unpack the archive, or install libzip-dev and rebuild");
    return NULL;
}

void unzip_close(struct zip *zip) {
    (void)zip;
}

bool unzip_use_code_page(const char *name) {
    (void)name;
    return true;
}

char *unzip_name(struct zip *zip, size_t index, bool *is_assumed) {
    (void)zip, (void)index, (void)is_assumed;
    return NULL;
}

void *unzip_entry(struct zip *zip, size_t index, size_t *size, size_t *allowance, fault *why) {
    (void)zip, (void)index, (void)size, (void)allowance, (void)why;
    return NULL;
}
