#include "model/blocks.h"

#include "text/scan.h"

#include <string.h>

enum {
    KEY_BYTES = 512,
};

typedef struct reader {
    script_library *library;
    rs_scanner scanner;
    rs_slice rest; // of the current line
    bool is_in_comment;
    script_line *open[BLOCK_MAX_DEPTH], *latest; // `latest` heads a block if a brace comes next
    uint32_t depth;
} reader;

static bool spend(script_library *library, rs_place place) {
    if (++library->steps == BLOCK_MAX_STEPS)
        rs_log_warning(
            library->log, place, "too-complex",
            "the material scripts have or inherit more than the limit of %d lines, so the rest are "
            "skipped",
            BLOCK_MAX_STEPS);
    library->steps -= library->steps > BLOCK_MAX_STEPS;
    return library->steps < BLOCK_MAX_STEPS && !library->pool->failed;
}

static script_line *append(script_library *library, script_line *block, rs_place place) {
    script_line *line = spend(library, place) ? RS_TAKE(library->pool, script_line, 1) : NULL;
    if (!line)
        return NULL;
    line->place = place;
    if (block)
        block->last = *(block->last ? &block->last->next : &block->first) = line;
    return line;
}

static void skip(reader *r, uint32_t count) {
    r->rest = rs_slice_after(r->rest, count);
}

// False at the end of the line. Comments count only at the start of a token.
static bool next_token(reader *r, rs_slice *token) {
    for (;;) {
        if (r->is_in_comment) {
            r->is_in_comment = !rs_slice_has_word(r->rest, "*/") && r->is_in_comment;
            skip(r, rs_slice_find_word(r->rest, "*/") + 2);
        }
        r->rest = rs_slice_trim(r->rest);
        if (!rs_slice_starts(r->rest, "/*"))
            break;
        r->is_in_comment = true;
        skip(r, 2);
    }
    if (!r->rest.length || rs_slice_starts(r->rest, "//"))
        return false;
    uint32_t length = 1;
    if (r->rest.text[0] == '"')
        length = rs_slice_find(rs_slice_after(r->rest, 1), '"') + 2;
    else if (!strchr("{}:", r->rest.text[0]))
        while (length < r->rest.length && !strchr(" \t{}:", r->rest.text[length]))
            length++;
    *token = rs_slice_head(r->rest, length);
    skip(r, length);
    return true;
}

static rs_slice unquoted(rs_slice token) {
    rs_slice inside = rs_slice_after(token, 1);
    return token.text[0] == '"' ? rs_slice_head(inside, rs_slice_find(inside, '"')) : token;
}

static rs_slice key_of(char key[KEY_BYTES], rs_slice kind, rs_slice name) {
    size_t length = rs_format(key, KEY_BYTES, "%.*s %.*s", (int)kind.length, kind.length ? kind.text : "",
                              (int)name.length, name.length ? name.text : "");
    return (rs_slice){key, (uint32_t)length};
}

static void enrol(script_library *library, script_line *block) {
    char buffer[KEY_BYTES];
    rs_slice key = key_of(buffer, block->words[0], block->words[1]);
    key.text = rs_pool_string(library->pool, key.text, key.length);
    script_line **kept = RS_PUSH(&library->blocks, &library->pool->allocator, script_line *);
    library->pool->failed |= !kept;
    if (!kept || !key.text)
        return;
    *kept = block;
    rs_names_add(&library->index, key, library->blocks.count - 1);
}

static script_line *innermost(const reader *r) {
    return r->depth && r->depth <= BLOCK_MAX_DEPTH ? r->open[r->depth - 1] : NULL;
}

static void open_block(reader *r) {
    if (r->latest)
        r->latest->is_block = true;
    if (r->latest && !r->depth)
        enrol(r->library, r->latest);
    if (r->depth < BLOCK_MAX_DEPTH)
        r->open[r->depth] = r->latest;
    r->depth++;
}

static void read_line(reader *r) {
    script_line *line = NULL;
    bool names_base = false;
    for (rs_slice token; next_token(r, &token);) {
        if (rs_slice_is(token, "{") || rs_slice_is(token, "}")) {
            if (token.text[0] == '{')
                open_block(r);
            else
                r->depth -= r->depth > 0;
            line = r->latest = NULL;
            names_base = false;
        } else if (line && names_base) {
            line->base = line->base.length ? line->base : unquoted(token);
        } else if (rs_slice_is(token, ":")) {
            names_base = true;
        } else if (line || !rs_slice_is(token, "abstract")) {
            if (!line)
                line = r->latest = append(r->library, innermost(r), rs_scanner_place(&r->scanner, token));
            if (line && line->word_count++ < BLOCK_MAX_WORDS)
                line->words[line->word_count - 1] = unquoted(token);
        }
    }
}

void rs_script_read(script_library *library, rs_slice text, const char *file) {
    reader r = {.library = library, .scanner = {.file = file, .rest = text}};
    while (rs_next_line(&r.scanner)) {
        r.rest = r.scanner.line;
        read_line(&r);
    }
}

static const script_line *find(const script_library *library, rs_slice kind, rs_slice name) {
    char key[KEY_BYTES];
    uint32_t index = rs_names_find(&library->index, key_of(key, kind, name));
    return index == RIGSIM_NONE ? NULL : ((const script_line *const *)library->blocks.items)[index];
}

// The block of `into` that an inheriting one adds to: that of its kind and name, or for one without a name,
// that at its place among those of its kind.
static script_line *counterpart(script_library *library, const script_line *into, const script_line *from,
                                const script_line *block) {
    uint32_t place = 0;
    for (const script_line *at = from->first; at != block && spend(library, at->place); at = at->next)
        place += at->is_block && rs_slice_equal(at->words[0], block->words[0]);
    for (script_line *at = into->first; at && spend(library, at->place); at = at->next)
        if (at->is_block && rs_slice_equal(at->words[0], block->words[0]) &&
            (block->words[1].length ? rs_slice_equal(at->words[1], block->words[1]) : !place--))
            return at;
    return NULL;
}

// NOLINTNEXTLINE(misc-no-recursion): no deeper than BLOCK_MAX_DEPTH, which also ends a cycle of bases
static void merge(script_library *library, script_line *into, const script_line *from, uint32_t depth) {
    if (depth > BLOCK_MAX_DEPTH)
        return;
    const script_line *base = from->base.length ? find(library, from->words[0], from->base) : NULL;
    if (base)
        merge(library, into, base, depth + 1);
    else if (from->base.length)
        into->base = from->base;
    bool inherits = into->first;
    for (const script_line *line = from->first; line; line = line->next) {
        script_line *copy = line->is_block && inherits ? counterpart(library, into, from, line) : NULL;
        if (!copy) {
            copy = append(library, into, line->place);
            if (!copy)
                return;
            memcpy(copy->words, line->words, sizeof line->words);
            copy->word_count = line->word_count, copy->is_block = line->is_block;
        }
        merge(library, copy, line, depth + 1);
    }
}

const script_line *rs_script_resolve(script_library *library, const char *kind, rs_slice name) {
    const script_line *written = find(library, rs_slice_of(kind), name);
    script_line *whole = written ? append(library, NULL, written->place) : NULL;
    if (whole)
        merge(library, whole, written, 0);
    return whole;
}

const script_line *rs_script_block(const script_line *from, const char *kind) {
    while (from && !(from->is_block && rs_slice_is(from->words[0], kind)))
        from = from->next;
    return from;
}

const script_line *rs_script_property(const script_line *block, const char *name) {
    static const script_line ABSENT = {.word_count = 0};
    const script_line *found = &ABSENT;
    for (const script_line *line = block ? block->first : NULL; line; line = line->next)
        if (!line->is_block && rs_slice_is(line->words[0], name))
            found = line;
    return found;
}
