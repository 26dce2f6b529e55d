#include "text/decode.h"

enum {
    SNIFF_BYTES = 512,    // looked at to recognise UTF-16 that has no mark
    BINARY_ONE_IN = 32,   // more control characters than this share is not text; random bytes have 1 in 9
    END_OF_FILE = 0x1a,   // DOS editors append it
    REPLACEMENT = 0xfffd, // stands for half a surrogate pair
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
    return little > pairs / 2 ? UTF16_LITTLE : big > pairs / 2 ? UTF16_BIG : UTF8;
}

static uint32_t next_utf8(decoder *d) {
    static const uint32_t LEAST[] = {0, 0x80, 0x800, 0x10000}; // by the number of bytes that follow
    uint32_t first = *d->in++;
    uint32_t more = first >= 0xf0 ? 3 : first >= 0xe0 ? 2 : first >= 0xc0;
    if (!more || first > 0xf4 || (size_t)(d->end - d->in) < more)
        return first;
    uint32_t code = first & 0x3fu >> more;
    for (uint32_t i = 0; i < more; i++) {
        if ((d->in[i] & 0xc0) != 0x80)
            return first;
        code = code << 6 | (d->in[i] & 0x3fu);
    }
    if (code < LEAST[more] || code > 0x10ffff || (code & ~0x7ffu) == 0xd800)
        return first;
    d->in += more;
    return code;
}

static uint32_t peek_utf16(const decoder *d) {
    if (d->end - d->in < 2)
        return 0;
    return (uint32_t)d->in[d->encoding == UTF16_LITTLE] << 8 | d->in[d->encoding == UTF16_BIG];
}

static uint32_t next_utf16(decoder *d) {
    uint32_t first = peek_utf16(d);
    d->in += d->end - d->in < 2 ? 1 : 2;
    if ((first & 0xf800) != 0xd800)
        return first;
    uint32_t second = peek_utf16(d);
    if (first >= 0xdc00 || (second & 0xfc00) != 0xdc00)
        return REPLACEMENT;
    d->in += 2;
    return 0x10000 + ((first & 0x3ff) << 10 | (second & 0x3ff));
}

static void put_utf8(decoder *d, uint32_t code) {
    static const uint32_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
    uint32_t more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80;
    *d->out++ = (char)(LEADS[more] | code >> 6 * more);
    while (more--)
        *d->out++ = (char)(0x80 | (code >> 6 * more & 0x3f));
}

static void put(decoder *d, uint32_t code) {
    if (code == '\r') {
        d->returns++;
        return;
    }
    // CRs before an LF belong to it, however often a file has been converted.
    for (uint32_t ends = code == '\n' ? 1 : d->returns; ends; ends--)
        *d->out++ = '\n', d->muted = false;
    d->returns = 0;
    if (code == 0) {
        d->padding++, d->muted = true;
        return;
    }
    d->controls += d->padding + (code < ' ' && code != '\t' && code != '\n' && code != END_OF_FILE);
    d->padding = 0;
    if (!d->muted && code != '\n' && code != BYTE_ORDER_MARK && code != END_OF_FILE)
        put_utf8(d, code);
}

// Nearly all of any file is printable ASCII, which needs no thought.
static void copy_plain_run(decoder *d) {
    const unsigned char *in = d->in, *end = d->end;
    char *out = d->out;
    while (in < end && *in >= ' ' && *in < 0x80)
        *out++ = (char)*in++;
    d->in = in, d->out = out;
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
