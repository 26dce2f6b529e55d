#include "png/inflate.h"

#include <string.h>

enum {
    MAX_CODE_BITS = 15,
    QUICK_BITS = 9, // codes up to this long are read with one look-up
    END_OF_BLOCK = 256,
    LENGTH_SYMBOLS = 29,
    DISTANCE_SYMBOLS = 30,
    MAX_LITERAL_CODES = 288,
    MAX_DISTANCE_CODES = 32,
    LONGEST_MATCH = 258,
    ADLER_MODULUS = 65521,
    ADLER_RUN = 5552, // bytes whose sums cannot overflow 32 bits
};

// A canonical Huffman code.
typedef struct huffman {
    uint16_t counts[MAX_CODE_BITS + 1];  // of codes of each length
    uint16_t symbols[MAX_LITERAL_CODES]; // in the order of their codes
    uint16_t quick[1 << QUICK_BITS];     // by the next bits: symbol * 16 + length, or 0 for a longer code
} huffman;

typedef struct inflater {
    const uint8_t *in, *end;
    uint64_t bits; // the next, lowest first
    uint32_t bit_count;
    bool failed;
    uint8_t *out;
    size_t written, size;
    huffman literals, distances;
    bool has_fixed_codes; // in those two
} inflater;

// Bits past the end read as 0, and fail only when they are taken.
static uint32_t peek(inflater *z, uint32_t count) {
    for (; z->bit_count < count && z->in < z->end; z->bit_count += 8)
        z->bits |= (uint64_t)*z->in++ << z->bit_count;
    return (uint32_t)z->bits & ((1u << count) - 1);
}

static uint32_t take(inflater *z, uint32_t count) {
    uint32_t value = peek(z, count);
    z->failed |= count > z->bit_count;
    z->bits >>= count;
    z->bit_count -= z->failed ? z->bit_count : count;
    return value;
}

static uint32_t reversed(uint32_t code, uint32_t length) {
    uint32_t result = 0;
    for (; length; length--, code >>= 1)
        result = result << 1 | (code & 1);
    return result;
}

static void build(inflater *z, huffman *table, const uint8_t *lengths, uint32_t count) {
    *table = (huffman){0};
    for (uint32_t symbol = 0; symbol < count; symbol++)
        table->counts[lengths[symbol]]++;
    table->counts[0] = 0;
    uint32_t codes[MAX_CODE_BITS + 1] = {0}, places[MAX_CODE_BITS + 1] = {0}; // the next of each length
    for (uint32_t length = 1; length <= MAX_CODE_BITS; length++) {
        codes[length] = (codes[length - 1] + table->counts[length - 1]) << 1;
        places[length] = places[length - 1] + table->counts[length - 1];
        z->failed |= codes[length] + table->counts[length] > 1u << length; // more codes than fit
    }
    for (uint32_t symbol = 0; symbol < count; symbol++) {
        uint32_t length = lengths[symbol];
        if (length)
            table->symbols[places[length]++] = (uint16_t)symbol;
        if (!length || length > QUICK_BITS)
            continue;
        for (uint32_t bits = reversed(codes[length]++, length); bits < 1 << QUICK_BITS; bits += 1 << length)
            table->quick[bits] = (uint16_t)(symbol << 4 | length);
    }
}

static uint32_t take_symbol(inflater *z, const huffman *table) {
    uint32_t quick = table->quick[peek(z, QUICK_BITS)];
    if (quick) {
        take(z, quick & 15);
        return quick >> 4;
    }
    // `rank` is the code so far, counted from the first of its length.
    for (uint32_t length = 1, rank = 0, shorter = 0; length <= MAX_CODE_BITS; length++) {
        rank = rank << 1 | take(z, 1);
        if (rank < table->counts[length])
            return table->symbols[shorter + rank];
        rank -= table->counts[length];
        shorter += table->counts[length];
    }
    z->failed = true;
    return 0;
}

// Lengths and distances come in runs of `run` symbols, each run with one more extra bit than the last.
static uint32_t take_magnitude(inflater *z, uint32_t symbol, uint32_t run) {
    if (symbol < 2 * run)
        return symbol;
    uint32_t extra = symbol / run - 1;
    return ((run + symbol % run) << extra) + take(z, extra);
}

static void copy_match(inflater *z, uint32_t symbol) {
    size_t length = symbol == LENGTH_SYMBOLS - 1 ? LONGEST_MATCH : 3 + take_magnitude(z, symbol, 4);
    uint32_t distance_symbol = take_symbol(z, &z->distances);
    size_t distance = 1 + take_magnitude(z, distance_symbol, 2);
    z->failed |= symbol >= LENGTH_SYMBOLS || distance_symbol >= DISTANCE_SYMBOLS || distance > z->written ||
                 length > z->size - z->written;
    if (z->failed)
        return;
    uint8_t *to = z->out + z->written;
    const uint8_t *from = to - distance;
    for (size_t i = 0; i < length; i++) // the two may overlap, which repeats the start
        to[i] = from[i];
    z->written += length;
}

static void put(inflater *z, uint32_t byte) {
    z->failed |= z->written == z->size;
    if (!z->failed)
        z->out[z->written++] = (uint8_t)byte;
}

static void use_codes(inflater *z, const uint8_t *lengths, uint32_t literal_count, uint32_t distance_count) {
    build(z, &z->literals, lengths, literal_count);
    build(z, &z->distances, lengths + literal_count, distance_count);
}

static void read_coded(inflater *z) {
    for (uint32_t symbol; !z->failed && (symbol = take_symbol(z, &z->literals)) != END_OF_BLOCK;) {
        if (symbol < END_OF_BLOCK)
            put(z, symbol);
        else
            copy_match(z, symbol - END_OF_BLOCK - 1);
    }
}

static void read_stored(inflater *z) {
    take(z, z->bit_count % 8);
    uint32_t length = take(z, 16), complement = take(z, 16);
    z->failed |= (length ^ complement) != UINT16_MAX;
    for (; length && !z->failed; length--)
        put(z, take(z, 8));
}

static void read_fixed(inflater *z) {
    uint8_t lengths[MAX_LITERAL_CODES + MAX_DISTANCE_CODES];
    memset(lengths, 8, MAX_LITERAL_CODES);
    memset(lengths + 144, 9, 256 - 144);
    memset(lengths + 256, 7, 280 - 256);
    memset(lengths + MAX_LITERAL_CODES, 5, MAX_DISTANCE_CODES);
    if (!z->has_fixed_codes)
        use_codes(z, lengths, MAX_LITERAL_CODES, MAX_DISTANCE_CODES);
    z->has_fixed_codes = true;
    read_coded(z);
}

// The lengths of its two codes are themselves coded, with three symbols for runs.
static void read_dynamic(inflater *z) {
    static const uint8_t ORDER[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
    static const struct { uint8_t least, extra_bits; } RUNS[] = {{3, 2}, {3, 3}, {11, 7}};
    uint32_t literal_count = 257 + take(z, 5), distance_count = 1 + take(z, 5), given = 4 + take(z, 4);
    uint8_t lengths[MAX_LITERAL_CODES + MAX_DISTANCE_CODES] = {0};
    for (uint32_t i = 0; i < given; i++)
        lengths[ORDER[i]] = (uint8_t)take(z, 3);
    huffman code;
    build(z, &code, lengths, sizeof ORDER);
    for (uint32_t at = 0, count = literal_count + distance_count; at < count && !z->failed;) {
        uint32_t symbol = take_symbol(z, &code);
        if (symbol <= MAX_CODE_BITS) {
            lengths[at++] = (uint8_t)symbol;
            continue;
        }
        uint32_t kind = symbol - MAX_CODE_BITS - 1, run = RUNS[kind].least + take(z, RUNS[kind].extra_bits);
        z->failed |= run > count - at || (kind == 0 && at == 0);
        if (!z->failed)
            memset(lengths + at, kind == 0 ? lengths[at - 1] : 0, run);
        at += run;
    }
    use_codes(z, lengths, literal_count, distance_count);
    z->has_fixed_codes = false;
    read_coded(z);
}

static uint32_t adler32(const uint8_t *bytes, size_t size) {
    uint32_t low = 1, high = 0;
    for (size_t at = 0; at < size; low %= ADLER_MODULUS, high %= ADLER_MODULUS)
        for (size_t end = size - at > ADLER_RUN ? at + ADLER_RUN : size; at < end; at++)
            high += low += bytes[at];
    return high << 16 | low;
}

bool rs_inflate(const uint8_t *stream, size_t stream_size, uint8_t *out, size_t size) {
    static void (*const BLOCKS[])(inflater *) = {read_stored, read_fixed, read_dynamic};
    inflater z = {.in = stream, .end = stream + stream_size, .out = out, .size = size};
    uint32_t method = take(&z, 8), flags = take(&z, 8);
    bool has_dictionary = flags & 0x20;
    z.failed |= method % 16 != 8 || (method << 8 | flags) % 31 || has_dictionary;
    for (bool is_last = false; !is_last && !z.failed;) {
        is_last = take(&z, 1);
        uint32_t type = take(&z, 2);
        z.failed |= type == 3;
        if (!z.failed)
            BLOCKS[type](&z);
    }
    take(&z, z.bit_count % 8);
    uint32_t checksum = 0;
    for (int i = 0; i < 4; i++)
        checksum = checksum << 8 | take(&z, 8);
    return !z.failed && z.written == size && checksum == adler32(out, size);
}
