// Lets the page supply files. JavaScript can call all of the library, but cannot make a function pointer.
#include <rigsim/rigsim.h>
#include <stdlib.h>

#define FROM_PAGE(name) __attribute__((import_module("page"), import_name(name)))
#define FOR_PAGE(name) __attribute__((export_name(name)))

// The bytes that it gives come from malloc.
FROM_PAGE("read") rigsim_status page_read(void *user, const char *path, const void **bytes, uint64_t *size);
FROM_PAGE("list")
rigsim_status page_list(void *user, const char *folder, rigsim_entry_visitor visit, void *context);

static void release(void *user, const void *bytes, uint64_t size) {
    (void)user, (void)size;
    free((void *)bytes);
}

FOR_PAGE("load_from_page")
rigsim_status load_from_page(const char *path, rigsim_desc **desc, rigsim_report **report) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){.read = page_read, .release = release, .list = page_list};
    return rigsim_load_file(path, &options, desc, report);
}
