// Recognises a file's encoding, and copies it out as UTF-8.
#include "text/decode.h"

#include "text/unicode.h"

enum {
    SNIFF_BYTES = 512,  // looked at to recognise UTF-16 that has no mark
    BINARY_ONE_IN = 32, // more control characters than this share is not text; random bytes have 1 in 9
    END_OF_FILE = 0x1a, // DOS editors append it
    BYTE_ORDER_MARK = 0xfeff,
};

typedef enum encoding {
    UTF8,
    UTF16_LITTLE,
    UTF16_BIG,
} encoding;

typedef struct decoder {
    const unsigned char *in, *end;
    encoding encoding;
    char *out;
    uint32_t controls; // characters that text does not have
    uint32_t padding;  // NULs since the last other character: at the end of a file they are harmless
    uint32_t returns;  // CRs that have not yet ended a line
    bool muted;        // by a NUL, until the line ends
} decoder;

static encoding encoding_of(rs_slice bytes) {
    if (rs_slice_starts(bytes, "\xff\xfe"))
        return UTF16_LITTLE;
    if (rs_slice_starts(bytes, "\xfe\xff"))
        return UTF16_BIG;
    uint32_t pairs = rs_slice_head(bytes, SNIFF_BYTES).length / 2, little = 0, big = 0;
    for (size_t i = 0; i < pairs; i++) {
        little += bytes.text[2 * i] && !bytes.text[2 * i + 1];
        big += !bytes.text[2 * i] && bytes.text[2 * i + 1];
    }
    if (little > pairs / 2)
        return UTF16_LITTLE;
    return big > pairs / 2 ? UTF16_BIG : UTF8;
}

static uint32_t next_utf8(decoder *d) {
    uint32_t code;
    d->in += rs_utf8_read((const char *)d->in, (size_t)(d->end - d->in), &code);
    return code;
}

// An odd byte at the end counts as a NUL.
static uint32_t next_utf16(decoder *d) {
    uint16_t units[2];
    size_t count = 0;
    for (const unsigned char *at = d->in; count < 2 && d->end - at >= 2; at += 2)
        units[count++] = (uint16_t)(at[d->encoding == UTF16_LITTLE] << 8 | at[d->encoding == UTF16_BIG]);
    uint32_t code = 0;
    d->in += count ? 2 * rs_utf16_read(units, count, &code) : 1;
    return code;
}

static void put(decoder *d, uint32_t code) {
    if (code == '\r') {
        d->returns++;
        return;
    }
    // CRs before an LF belong to it, however often a file has been converted.
    for (uint32_t ends = code == '\n' ? 1 : d->returns; ends; ends--) {
        *d->out++ = '\n';
        d->muted = false;
    }
    d->returns = 0;
    if (code == 0) {
        d->padding++;
        d->muted = true;
        return;
    }
    d->controls += d->padding + (code < ' ' && code != '\t' && code != '\n' && code != END_OF_FILE);
    d->padding = 0;
    if (!d->muted && code != '\n' && code != BYTE_ORDER_MARK && code != END_OF_FILE)
        d->out += rs_utf8_write(d->out, code);
}

// Nearly all of any file is printable ASCII, which needs no thought.
static void copy_plain_run(decoder *d) {
    const unsigned char *in = d->in, *end = d->end;
    char *out = d->out;
    while (in < end && *in >= ' ' && *in < 0x80)
        *out++ = (char)*in++;
    d->in = in;
    d->out = out;
}

static bool is_blank(const char *text) {
    while (rs_is_blank(*text) || *text == '\n')
        text++;
    return !*text;
}

// No encoding grows by more than a byte for each that is not ASCII, or else by half.
static size_t room_for(rs_slice bytes, encoding from) {
    size_t room = (size_t)bytes.length + 1;
    if (from != UTF8)
        return room + bytes.length / 2;
    for (uint32_t i = 0; i < bytes.length; i++)
        room += (unsigned char)bytes.text[i] >> 7;
    return room;
}

rigsim_status rs_decode_text(rs_slice bytes, const char *file, rs_pool *pool, rs_log *log, rs_slice *text) {
    const unsigned char *in = (const unsigned char *)(bytes.length ? bytes.text : "");
    decoder d = {.in = in, .end = in + bytes.length, .encoding = encoding_of(bytes)};
    char *start = d.out = RS_TAKE(pool, char, room_for(bytes, d.encoding));
    if (!start)
        return RIGSIM_ERROR_MEMORY;
    while (d.in < d.end) {
        put(&d, d.encoding == UTF8 ? next_utf8(&d) : next_utf16(&d));
        if (d.encoding == UTF8 && !d.returns && !d.muted)
            copy_plain_run(&d);
    }
    *text = (rs_slice){start, (uint32_t)(d.out - start)};

    rs_place place = {file, 0, 0};
    if (d.controls > 1 + bytes.length / BINARY_ONE_IN || (d.padding && is_blank(start)))
        rs_log_error(
            log, place, "binary-file",
            "this is a binary file, not text; if it is an archive, unpack it and load what is inside");
    else if (is_blank(start))
        rs_log_error(log, place, "empty-file", "the file is empty");
    else
        return RIGSIM_OK;
    return RIGSIM_ERROR_INPUT;
}
