#include "model/xml.h"

#include <string.h>

typedef struct reader {
    rs_slice rest;
    rs_place place;
    rs_pool *pool;
    rs_log *log;
    xml_element document, *open, *last_closed;
    uint32_t depth, count;
} reader;

static bool is_space(char c) {
    return rs_is_blank(c) || c == '\n';
}

static rs_slice take(reader *r, uint32_t count) {
    rs_slice taken = rs_slice_head(r->rest, count);
    for (uint32_t i = 0; i < taken.length; i++)
        r->place.line += taken.text[i] == '\n';
    r->rest = rs_slice_after(r->rest, count);
    return taken;
}

static bool fault(reader *r, const char *what) {
    rs_log_error(r->log, r->place, "bad-xml", "%s; export the scene again", what);
    return false;
}

// Of a tag up to its '>', which may also stand in quotes.
static uint32_t tag_length(rs_slice text) {
    char quote = 0;
    uint32_t length = 0;
    for (; length < text.length && (quote || text.text[length] != '>'); length++)
        if (text.text[length] == quote)
            quote = 0;
        else if (!quote && (text.text[length] == '"' || text.text[length] == '\''))
            quote = text.text[length];
    return length;
}

static rs_slice name_in(rs_slice tag) {
    uint32_t length = 0;
    while (length < tag.length && !is_space(tag.text[length]) && tag.text[length] != '/')
        length++;
    return rs_slice_head(tag, length);
}

static void close_element(reader *r) {
    r->last_closed = r->open;
    r->open = r->open->parent;
    r->depth--;
}

static bool open_element(reader *r, rs_slice tag, uint32_t line) {
    if (++r->depth > XML_MAX_DEPTH)
        return fault(r, "elements nest deeper than the limit of 256");
    if (++r->count > XML_MAX_ELEMENTS)
        return fault(r, "there are more than the limit of two million elements");
    xml_element *element = RS_TAKE(r->pool, xml_element, 1);
    if (!element)
        return false;
    rs_slice name = name_in(tag);
    *element = (xml_element){name, rs_slice_after(tag, name.length), .line = line, .parent = r->open};
    *(r->open->first_child ? &r->last_closed->next : &r->open->first_child) = element;
    r->open = element;
    if (rs_slice_at(tag, tag.length - 1) == '/')
        close_element(r);
    else
        element->text = rs_slice_head(r->rest, rs_slice_find(r->rest, '<'));
    return true;
}

// From just after a '<'.
static bool read_markup(reader *r) {
    static const char *const SKIPPED[][2] = {{"!--", "-->"}, {"![CDATA[", "]]>"}, {"?", "?>"}, {"!", ">"}};
    for (uint32_t i = 0; i < RS_COUNT_OF(SKIPPED); i++) {
        if (rs_slice_starts(r->rest, SKIPPED[i][0])) {
            take(r, rs_slice_find_word(r->rest, SKIPPED[i][1]));
            return true;
        }
    }
    uint32_t line = r->place.line;
    rs_slice tag = take(r, tag_length(r->rest));
    if (!take(r, 1).length)
        return fault(r, "the file ends inside a tag");
    if (rs_slice_at(tag, 0) != '/')
        return open_element(r, tag, line);
    if (!r->depth || !rs_slice_equal(name_in(rs_slice_after(tag, 1)), r->open->name))
        return fault(r, "this closes an element that is not open");
    close_element(r);
    return true;
}

const xml_element *rs_xml_parse(rs_slice text, const char *file, rs_pool *pool, rs_log *log) {
    reader r = {.rest = text, .place = {file, 1, 0}, .pool = pool, .log = log};
    r.open = &r.document;
    while (r.depth || !r.document.first_child) {
        take(&r, rs_slice_find(r.rest, '<'));
        if (!take(&r, 1).length) {
            fault(&r, r.depth ? "the file ends before its elements are closed" : "this is not XML");
            return NULL;
        }
        if (!read_markup(&r))
            return NULL;
    }
    r.document.first_child->parent = NULL;
    return r.document.first_child;
}

static rs_slice without_space(rs_slice text) {
    while (is_space(rs_slice_at(text, 0)))
        text = rs_slice_after(text, 1);
    while (text.length && is_space(text.text[text.length - 1]))
        text.length--;
    return text;
}

rs_slice rs_xml_attribute(const xml_element *element, const char *name) {
    for (rs_slice rest = element ? element->attributes : rs_slice_of(""); rest.length;) {
        rs_slice key = rs_slice_head(rest, rs_slice_find(rest, '='));
        rest = without_space(rs_slice_after(rest, key.length + 1));
        char quote = rs_slice_at(rest, 0);
        rest = rs_slice_after(rest, 1);
        rs_slice value = rs_slice_head(rest, rs_slice_find(rest, quote));
        if (rs_slice_is(without_space(key), name))
            return value;
        rest = rs_slice_after(rest, value.length + 1);
    }
    return rs_slice_of("");
}

static const xml_element *first_named(const xml_element *element, rs_slice name) {
    while (element && !rs_slice_equal(element->name, name))
        element = element->next;
    return element;
}

const xml_element *rs_xml_child(const xml_element *parent, const char *name) {
    return parent ? first_named(parent->first_child, rs_slice_of(name)) : NULL;
}

const xml_element *rs_xml_next(const xml_element *element) {
    return element ? first_named(element->next, element->name) : NULL;
}

const xml_element *rs_xml_following(const xml_element *element) {
    if (element && element->first_child)
        return element->first_child;
    while (element && !element->next)
        element = element->parent;
    return element ? element->next : NULL;
}

rs_slice rs_xml_unescape(rs_slice text, rs_pool *pool) {
    static const char *const ESCAPES[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    static const char MEANINGS[] = "&<>\"'";
    char *plain = rs_slice_has(text, '&') ? RS_TAKE(pool, char, text.length) : NULL;
    if (!plain)
        return text;
    uint32_t length = 0;
    while (text.length) {
        uint32_t escape = 0;
        while (escape < RS_COUNT_OF(ESCAPES) && !rs_slice_starts(text, ESCAPES[escape]))
            escape++;
        bool is_escape = escape < RS_COUNT_OF(ESCAPES);
        plain[length++] = *(is_escape ? &MEANINGS[escape] : text.text);
        text = rs_slice_after(text, is_escape ? (uint32_t)strlen(ESCAPES[escape]) : 1);
    }
    return (rs_slice){plain, length};
}
