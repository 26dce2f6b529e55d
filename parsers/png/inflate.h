// The zlib format (RFC 1950 and 1951), for data whose size is known.
#ifndef RS_PNG_INFLATE_H
#define RS_PNG_INFLATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// No stream grows by more than this, so a false size can be refused before room is made for it.
#define RS_INFLATE_MOST_GROWTH 1032

// False unless the stream is sound, its checksum too, and gives exactly `size` bytes.
bool rs_inflate(const uint8_t *stream, size_t stream_size, uint8_t *out, size_t size);

#endif
