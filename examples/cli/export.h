// From a FILE to its looks, and from those to a glTF file.
#ifndef CLI_EXPORT_H
#define CLI_EXPORT_H

#include "gltf.h"
#include "request.h"

// Of a rig, or if that is NULL of a terrain. The first leaves its diagnostics in the loader, and the second
// prints them. Looks that pass a limit have no model.
looks load_looks(loader *from, const file_request *file, rigsim_rig *rig, const rigsim_terrain *terrain);
looks read_looks(const file_request *file, rigsim_rig *rig, const rigsim_terrain *terrain);

// Decodes each, and warns of those that cannot be.
unsigned count_damaged_textures(looks *l);

// As finish_gltf, but it complains, and leaves the output as it was.
bool write_gltf(gltf *doc, FILE *out);

#endif
