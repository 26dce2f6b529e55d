// Text formatting without stdio, which firmware lacks and which follows the host's locale.
#ifndef RS_BASE_FORMAT_H
#define RS_BASE_FORMAT_H

#include <stdarg.h>
#include <stddef.h>

#ifdef __GNUC__
#define RS_PRINTF(pattern, first) __attribute__((format(__printf__, pattern, first)))
#else
#define RS_PRINTF(pattern, first)
#endif

// Knows %s, %.*s, %c, %d, %u, %g (six digits), %.Ng (N from 1 to 9) and %%. Cast a uint32_t to unsigned:
// it is a long on some targets. Cuts the text to fit, always ends it, and returns its length.
size_t rs_format(char *buffer, size_t capacity, const char *pattern, ...) RS_PRINTF(3, 4);
size_t rs_format_list(char *buffer, size_t capacity, const char *pattern, va_list arguments);

#endif
