// Reading vehicle files into descriptions. A library built without parsers lacks these calls.
#ifndef RIGSIM_LOAD_H
#define RIGSIM_LOAD_H

#include "description.h"
#include "report.h"

#define RIGSIM_MAX_FILE_BYTES 0x4000000   // 64 MiB: a larger file is refused
#define RIGSIM_MAX_BINARY_BYTES 0xc000000 // 192 MiB: the same for a heightmap, an image or a mesh

// Receives the name of one entry of a folder, without the folder's path.
typedef void (*rigsim_entry_visitor)(void *context, const char *name, uint32_t is_folder);

// Where files come from: an archive, an asset system, a set of buffers. All zero means the file system.
// Paths are UTF-8, with '/' between their parts.
typedef struct rigsim_files {
    // Lends the whole file until `release`. Returns RIGSIM_ERROR_NOT_FOUND if there is none.
    rigsim_status (*read)(void *user, const char *path, const void **bytes, uint64_t *size);
    // May be NULL.
    void (*release)(void *user, const void *bytes, uint64_t size);
    // Visits a folder's entries in any order. May be NULL: then names must match in case, and formats
    // that fill a folder cannot be loaded.
    rigsim_status (*list)(void *user, const char *folder, rigsim_entry_visitor visit, void *context);
    void *user; // passed to all three
} rigsim_files;

// For vehicles made of parts. Their descriptions list what there is to choose (see rigsim_slot).
typedef struct rigsim_part_choice {
    const char *slot; // its name, or its path to tell it from others of that name
    const char *part; // NULL or empty to leave the slot empty
} rigsim_part_choice;

typedef struct rigsim_variable_value {
    const char *name; // as a rigsim_variable has it
    float value;      // it is limited to the variable's range
    uint32_t reserved;
} rigsim_variable_value;

// How the forces of a hover script relate to its mass.
enum {
    RIGSIM_MASS_DETECT = 0, // by which mass its springs suit
    RIGSIM_MASS_STATED = 1, // they are newtons
    RIGSIM_MASS_UNIT = 2,   // they are accelerations
};

typedef struct rigsim_load_options {
    uint32_t size;
    uint32_t flags; // none yet
    const char
        *config; // which of the file's configurations; NULL for its default. See the manual of its format
    rigsim_allocator allocator; // of the result and the report
    rigsim_files files;         // used only during the call
    // Folders of parts that vehicles or sceneries share. The vehicle's own parts come first, then those in
    // its mod's vehicles/common, and then these in order.
    const char *const *common_folders;
    // These two override the configuration.
    const rigsim_part_choice *parts;
    const rigsim_variable_value *variables;
    uint32_t common_folder_count, part_count, variable_count; // of those three arrays
    uint32_t reserved;
    float hull_size[3];    // m: a hover craft's length, height and width, 0.2 to 20; 0 for 3, 1 and 1.8
    uint32_t mass_dialect; // RIGSIM_MASS_*
    // Is told the path of each file that is read, for a host that watches or protects them. May be NULL.
    void (*note_read)(void *user, const char *path);
    void *note_user; // passed to it
} rigsim_load_options;

RIGSIM_API void rigsim_load_options_init(rigsim_load_options *options, uint32_t size);

// Reads a vehicle: a truck file, a hover script (.cs or .tscript), a packed description, or a JBeam folder,
// .pc or lone .jbeam file. The caller owns *desc. Lines that cannot be used are skipped with a warning. Fails
// with NOT_FOUND, INPUT or LIMIT, each with an error in the report, or with MEMORY.
RIGSIM_API rigsim_status rigsim_load_file(const char *path, const rigsim_load_options *options,
                                          rigsim_desc **desc, rigsim_report **report);

// The same from memory. `name` stands for the path: in diagnostics, to tell the format, and to find the
// files that this one names.
RIGSIM_API rigsim_status rigsim_load_memory(const char *name, const void *bytes, uint64_t size,
                                            const rigsim_load_options *options, rigsim_desc **desc,
                                            rigsim_report **report);

// What a mod can hold.
enum {
    RIGSIM_CONTENT_VEHICLE = 0,      // a truck file or a JBeam folder, for rigsim_load_file
    RIGSIM_CONTENT_TERRAIN = 1,      // a .terrn2, or a .terrn if there is none; for rigsim_terrain_load
    RIGSIM_CONTENT_SCENERY = 2,      // an objects.txt, for rigsim_scenery_load
    RIGSIM_CONTENT_SURFACES = 3,     // a .cfg, which may be for rigsim_world_load_surfaces
    RIGSIM_CONTENT_COMMON_PARTS = 4, // a vehicles/common folder, for other mods' `common_folders`
    RIGSIM_CONTENT_ADD_ON = 5,       // an .addonpart or a .tuneup, which alters some other vehicle
    RIGSIM_CONTENT_ARCHIVE = 6,      // a .zip, which is not looked into
};

// `kind` is a RIGSIM_CONTENT_*, and `path` is lent for the call.
typedef void (*rigsim_content_visitor)(void *context, const char *path, uint32_t kind);

// Visits what a mod's folder holds at any depth, in an order that does not depend on the listing's. It goes
// by names alone, and passes over hidden files and links. Each path starts with `folder`. Fails, having
// visited nothing, with NOT_FOUND or LIMIT, each with an error in the report, or with MEMORY.
RIGSIM_API rigsim_status rigsim_find_contents(const char *folder, const rigsim_load_options *options,
                                              rigsim_content_visitor visit, void *context,
                                              rigsim_report **report);

#endif
