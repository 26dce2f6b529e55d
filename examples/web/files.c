// Lets JavaScript supply and search files. It can call all of the library, but cannot make a function
// pointer.
#include <rigsim/rigsim.h>
#include <stdlib.h>
#include <string.h>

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

FOR_PAGE("use_page_files")
void use_page_files(rigsim_load_options *options) {
    options->files = (rigsim_files){.read = page_read, .release = release, .list = page_list};
}

typedef struct content {
    struct content *earlier;
    uint32_t kind;
    char path[];
} content;

typedef struct finding {
    content *last;
    rigsim_status status;
} finding;

static void note_content(void *context, const char *path, uint32_t kind) {
    finding *found = context;
    size_t size = strlen(path) + 1;
    content *next = malloc(sizeof *next + size);
    if (!next) {
        found->status = RIGSIM_ERROR_MEMORY;
        return;
    }
    *next = (content){found->last, kind};
    memcpy(next->path, path, size);
    found->last = next;
}

// Gives what rigsim_find_contents visits as a chain from the last, of which the caller frees each link.
FOR_PAGE("list_contents")
rigsim_status list_contents(const char *folder, const rigsim_load_options *options, content **last,
                            rigsim_report **report) {
    finding found = {0};
    rigsim_status status = rigsim_find_contents(folder, options, note_content, &found, report);
    *last = found.last;
    return status ? status : found.status;
}
