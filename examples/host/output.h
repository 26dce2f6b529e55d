// Writes files so that each is either wholly new or wholly as it was.
//
// What is written goes to a draft, which takes the file's place at commit_outputs. Drafts are removed if the
// program ends first, even by a signal. A link stays a link, and the file behind it is written. A pipe or a
// device is written at once, as it has nothing to lose.
#ifndef EXAMPLES_OUTPUT_H
#define EXAMPLES_OUTPUT_H

#include "paths.h"

// "-" is standard output. Gives NULL and sets errno on failure. `path` must last, and the caller does not
// close the stream.
FILE *begin_output(const char *path);

// Whether an output that has begun writes to the same place as this path would.
bool is_output(const char *path);

// Puts every draft in its place; none, if any could not be written. Gives NULL, or the path that failed and
// its reason in errno.
const char *commit_outputs(void);

// Forgets one output, and leaves its file as it was.
void abandon_output(FILE *stream);

#endif
