// Turns a file as people save it into UTF-8 with LF line ends.
#ifndef RS_TEXT_DECODE_H
#define RS_TEXT_DECODE_H

#include "base/log.h"
#include "text/slice.h"

// Knows UTF-8 and UTF-16 in either order, each with or without a byte-order mark. Bytes that are not UTF-8
// are read as Latin-1. CR and CR LF end a line, and a NUL ends a line's text. The result lives in the pool,
// and is followed by its only NUL. Fails with MEMORY, or with INPUT and an error that names `file` if the
// bytes are blank or not text. `bytes` must be shorter than 2 GiB.
rigsim_status rs_decode_text(rs_slice bytes, const char *file, rs_pool *pool, rs_log *log, rs_slice *text);

#endif
