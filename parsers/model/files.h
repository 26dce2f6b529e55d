// The files of a mod and of the common folders, as a model searches and reads them.
#ifndef RS_MODEL_FILES_H
#define RS_MODEL_FILES_H

#include "model/builder.h"

// The next path with this ending, nearest first, or NULL. Start `cursor` at 0.
const char *rs_model_next_file(model_builder *b, const char *ending, uint32_t *cursor);

// By as much of its name as leads to a file, which may be only the last part. NULL if there is none.
const char *rs_model_find_file(model_builder *b, rs_slice name);

// False, with a warning, if it cannot be read or a link leads to it. What is read counts against
// RIGSIM_MAX_MODEL_BYTES.
bool rs_model_read(model_builder *b, const char *path, bool is_text, rs_slice *contents);

#endif
