// Loads files from the disk or straight from .zip archives, and keeps what there was to say about them.
//
// A path may lead into an archive, as in mod.zip/cars/van.truck. The archive alone stands for the one
// vehicle, terrain or scenery that it holds. Nothing is ever unpacked to the disk.
#ifndef EXAMPLES_LOADER_H
#define EXAMPLES_LOADER_H

#include "archive.h"

// Start from all zero. Archives stay open until it is closed, and the rest is of the latest load.
typedef struct loader {
    archive *archives;
    rigsim_report *report; // for the library's calls to add to
    fault fault;           // of an archive; it fails the load, whatever the library made of the rest
    char *fault_path;
    path_list choices;      // what an archive or a folder holds of the kind wanted
    char *doubtful_archive; // one that was entered, and has names in an unknown code page
    bool has_foreign_path;  // a file that was read from one has more than ASCII in its name
    char *skipped_link;     // the first, in a folder that was listed beside an archive
    size_t allowance;       // bytes that may yet be unpacked
    bool is_model;          // so a file that cannot be read is the library's to skip, and no fault
} loader;

void close_loader(loader *from);
// Keeps the diagnostics.
void close_archives(loader *from);

// What an archive holds of one RIGSIM_CONTENT_*, which the caller frees. It is empty for any other path.
path_list list_contents(loader *from, const char *path, uint32_t kind);

// Whether there is a file at this path, on disk or in an archive.
bool has_file(loader *from, const char *path);

// Readies the options for one of the library's loading calls, and gives the path to pass to it; or NULL, with
// a fault. After that call, look at the fault again.
const char *begin_load(loader *from, const char *path, uint32_t kind, rigsim_load_options *options);

// These give NULL if the vehicle cannot be used. `options` may be NULL.
rigsim_desc *load_description(loader *from, const char *path, const rigsim_load_options *options);
rigsim_rig *load_rig(loader *from, const char *path, const rigsim_load_options *options);

// The maps that a path stands for: itself, those of an archive, or those at the top of a folder. The caller
// frees the list.
path_list list_maps(loader *from, const char *path);

// The one map that a path stands for. NULL if it cannot be used.
rigsim_terrain *load_terrain(loader *from, const char *path, const rigsim_load_options *options);

// Compiles and destroys a description, which may be NULL.
rigsim_rig *compile_desc(loader *from, rigsim_desc *desc);

// The n-th diagnostic of the latest load. False past the last.
bool get_diagnostic(const loader *from, uint32_t n, rigsim_diagnostic *one);

// Writes what there is to choose from, if that was the fault.
void put_choices(FILE *out, const loader *from);

// Writes those that are at least this severe, and then the choices.
void put_diagnostics(FILE *out, const loader *from, uint32_t least_severity);

// The program remembers every file on disk that a load has read, so that it writes over none of them.
// The first call adds one that was read in another way.
void note_read(const char *path);
bool was_read(const char *path);

#endif
