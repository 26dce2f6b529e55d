// Paths as text.
#include "paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define PATH_SEPARATORS "/\\"
#else
#define PATH_SEPARATORS "/"
#endif

void add_path(path_list *list, char *path) {
    bool is_full = (list->count & (list->count - 1)) == 0; // the room doubles at each power of two
    if (is_full)
        list->paths = resize_array(list->paths, 2 * list->count, sizeof *list->paths);
    list->paths[list->count++] = path;
}

void free_paths(path_list *list) {
    while (list->count)
        free(list->paths[--list->count]);
    free(list->paths);
    list->paths = NULL;
}

char *copy_text(const char *text, size_t length) {
    char *copy = new_array(length + 1, 1);
    copy[length] = 0;
    return memcpy(copy, text, length);
}

char *join_path(const char *folder, const char *name) {
    size_t room = strlen(folder) + strlen(name) + 2;
    char *path = new_array(room, 1);
    snprintf(path, room, "%s%s%s", folder, *folder && !has_ending(folder, "/") ? "/" : "", name);
    return path;
}

size_t folder_length(const char *path) {
    size_t length = strlen(path);
    while (length && !strchr(PATH_SEPARATORS, path[length - 1]))
        length--;
    return length;
}

bool has_start(const char *text, const char *start) {
    while (*start && tolower((unsigned char)*text) == tolower((unsigned char)*start))
        text++, start++;
    return !*start;
}

bool has_ending(const char *text, const char *ending) {
    size_t length = strlen(text), wanted = strlen(ending);
    return length >= wanted && has_start(text + length - wanted, ending);
}
