// The only code that touches the operating system's files. Built with RS_NO_FILES, it finds none.
#ifndef RS_TEXT_FILE_SYSTEM_H
#define RS_TEXT_FILE_SYSTEM_H

#include "base/memory.h"

#include <rigsim/load.h>

// What a listing says of an entry. Only the file system has links.
enum {
    RS_ENTRY_FILE,
    RS_ENTRY_FOLDER,
    RS_ENTRY_LINK
};

// NOT_FOUND if there is nothing at the path, and INPUT if it is not an ordinary file.
rigsim_status rs_system_file_size(const char *path, uint64_t *size);

// False unless it read exactly `size` bytes.
bool rs_system_read(const char *path, void *bytes, size_t size);

rigsim_status rs_system_list(const char *folder, rigsim_entry_visitor visit, void *context);

#endif
