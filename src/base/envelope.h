// The wrapping that every stored format shares:
//
//   magic (8 bytes), version (4), simulation revision (4), total size (8), contents, checksum (8)
#ifndef RS_BASE_ENVELOPE_H
#define RS_BASE_ENVELOPE_H

#include "base/archive.h"
#include "base/log.h"

typedef struct rs_envelope {
    char magic[9];
    uint32_t version; // the one that is written, and the newest that is read
    const char *name; // for messages, with its article
} rs_envelope;

// An archive that saves into the buffer, after the header. The buffer may be NULL.
rs_archive rs_envelope_start(const rs_envelope *kind, void *buffer, uint64_t capacity);

// Completes the header, appends the checksum and gives the size. OK or CAPACITY.
rigsim_status rs_envelope_seal(rs_archive *archive, uint64_t *size);

bool rs_envelope_is(const rs_envelope *kind, const void *bytes, uint64_t size);

// Checks the wrapping, and makes an archive that restores the contents. Otherwise logs an error.
bool rs_envelope_open(const rs_envelope *kind, const void *bytes, uint64_t size, const char *file,
                      rs_log *log, rs_archive *archive);

// The simulation revision that wrote what an archive was opened on.
uint32_t rs_envelope_revision(const rs_archive *archive);

// Rewrites the checksum of bytes that a test or a fuzzer has altered.
void rs_envelope_reseal(void *bytes, size_t size);

#endif
