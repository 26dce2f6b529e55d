// The first pass: tells keywords from data, and files each line under its keyword.
#include "text/scan.h"
#include "text/typed.h"
#include "truck/commas.h"
#include "truck/defaults.h"
#include "truck/references.h"

#include <string.h>

// The latest lines of one section that others can add to.
typedef struct owners {
    const truck_line *prop, *flexbody;
} owners;

typedef struct reader {
    truck *truck;
    truck_line line; // the one being read
    truck_fields in;
    truck_keyword block; // the open one
    uint32_t section;
    const truck_line *submesh;
    rs_array owners; // for the common part, and then each section
    truck_defaults defaults;
    const truck_defaults *saved_defaults; // NULL when they have changed
    uint32_t lines;                       // that are not blank or comments
    bool has_title, has_named_quotes, nodes_in_sequence;
    bool strays_are_known; // lines outside any block need no further warning
} reader;

// Keywords whose lines are numbered together share a list.
static truck_keyword list_of(truck_keyword keyword) {
    switch (keyword) {
    case KEY_NODES2:
        return KEY_NODES;
    case KEY_COMMANDS2:
        return KEY_COMMANDS;
    case KEY_FLARES2:
        return KEY_FLARES;
    case KEY_TURBOPROPS2:
        return KEY_TURBOPROPS;
    default:
        return keyword;
    }
}

static truck_line *keep_line(reader *r) {
    truck *t = r->truck;
    truck_defaults *saved = r->saved_defaults ? NULL : RS_TAKE(&t->loader->pool, truck_defaults, 1);
    if (saved) {
        *saved = r->defaults;
        r->saved_defaults = saved;
    }
    truck_line *line = RS_TAKE(&t->loader->pool, truck_line, 1);
    if (!line)
        return NULL;
    *line = r->line;
    line->defaults = r->saved_defaults;
    rs_truck_link(&t->lists[list_of(line->keyword)], line);
    return line;
}

static owners *owners_of(const reader *r) {
    return (owners *)r->owners.items + r->section;
}

// Sets the line's owner. False, with a warning, if it needs one and there is none.
static bool find_owner(reader *r) {
    const char *needed = NULL;
    truck_keyword keyword = r->line.keyword;
    if (keyword == KEY_CAB || keyword == KEY_TEXCOORDS || keyword == KEY_BACKMESH) {
        needed = "submesh";
        r->line.owner = r->submesh;
    } else if (keyword == KEY_ADD_ANIMATION || keyword == KEY_PROP_CAMERA_MODE) {
        needed = "prop";
        r->line.owner = owners_of(r)->prop;
    } else if (keyword == KEY_FORSET || keyword == KEY_FORVERT || keyword == KEY_FLEXBODY_CAMERA_MODE) {
        needed = "flexbody";
        r->line.owner = owners_of(r)->flexbody;
    }
    if (needed && !r->line.owner)
        rs_truck_warn(&r->in, r->in.data, "nothing-to-join",
                      "%s needs a %s before it, so the line is skipped", rs_truck_keyword_name(&r->in),
                      needed);
    return !needed || r->line.owner;
}

static void file_line(reader *r) {
    if (rs_truck_apply_directive(&r->in, &r->defaults)) {
        r->saved_defaults = NULL;
        return;
    }
    const truck_line *line = find_owner(r) ? keep_line(r) : NULL;
    if (!line)
        return;
    rs_truck_enter_nodes(&r->in, &r->nodes_in_sequence);
    if (line->keyword == KEY_NODES2 && !r->defaults.has_names) {
        r->defaults.has_names = true;
        r->saved_defaults = NULL;
    } else if (line->keyword == KEY_PROPS) {
        owners_of(r)->prop = line;
    } else if (line->keyword == KEY_FLEXBODIES) {
        owners_of(r)->flexbody = line;
    } else if (line->keyword == KEY_SUBMESH) {
        r->submesh = line;
    } else if (line->keyword == KEY_MINIMASS) {
        r->block = KEY_NONE;
    }
}

static void warn_of_short_line(truck_fields *in) {
    rs_slice first = rs_truck_field(in, 0);
    const truck_syntax *syntax = &rs_truck_syntax[in->line->keyword];
    // The manual has these two, so many files do, but the game does not.
    if (rs_slice_starts(first, "disable_flexbody_shadow") || rs_slice_starts(first, "disable_prop_shadow"))
        return;
    if (syntax->form & BLOCK && rs_truck_leading_keyword(first) != KEY_NONE)
        return; // it has been reported as a misplaced keyword
    if (in->count == 1 && rs_is_letter(rs_slice_at(first, 0)) && syntax->form & BLOCK)
        rs_truck_complain(in, first, "unknown-keyword",
                          "'%.*s' is not a keyword, so the lines below it are still read as %s",
                          RS_QUOTE(first), syntax->name.text);
    else if (rs_slice_has(first, ';') && rs_is_digit(first.text[0]))
        rs_truck_complain(
            in, first, "too-few-fields",
            "semicolons do not part fields, so the line is skipped; put commas between the values");
    else
        rs_truck_complain(in, rs_truck_field(in, in->count), "too-few-fields",
                          "a line of %s needs at least %u fields and this has %u, so it is skipped",
                          syntax->name.text, (unsigned)syntax->min_fields, (unsigned)in->count);
}

static void warn_of_lost_fields(truck_fields *in) {
    if (in->count < TRUCK_MAX_FIELDS || rs_truck_syntax[in->line->keyword].use != SIMULATED)
        return;
    rs_slice last = in->items[in->count - 1], lost;
    rs_slice rest = rs_slice_after(in->data, (uint32_t)(last.text - in->data.text) + last.length);
    if (rs_next_field(&rest, TRUCK_SEPARATORS, &lost) && !rs_truck_in_comment(in, lost))
        rs_truck_warn(in, lost, "too-many-fields",
                      "a line keeps its first %u fields, so the rest is ignored; go on in another line",
                      (unsigned)in->count);
}

// Splits the line, and says whether it is long enough.
static bool take_fields(reader *r, truck_keyword keyword) {
    r->line.keyword = keyword;
    rs_truck_split(&r->in, &r->line);
    if (rs_truck_failed(r->truck))
        return false;
    if (r->in.count < rs_truck_syntax[keyword].min_fields) {
        warn_of_short_line(&r->in);
        return false;
    }
    warn_of_lost_fields(&r->in);
    rs_truck_settle_commas(&r->in);
    if (r->in.had_quotes && rs_truck_syntax[keyword].shape[0] && !r->has_named_quotes) {
        rs_truck_warn(&r->in, r->in.data, "odd-notation",
                      "quotation marks are dropped from here on, but not by the game; remove them");
        r->has_named_quotes = true;
    }
    return true;
}

static void enter_section(reader *r, uint32_t section) {
    if (section != r->section) {
        r->section = section;
        r->block = KEY_NONE;
        r->submesh = NULL;
    }
}

static void open_section(reader *r) {
    truck *t = r->truck;
    rs_slice name = rs_truck_field(&r->in, SECTION_NAME);
    uint32_t index = rs_names_add(&t->sections, name, t->section_lines.count);
    if (index == t->section_lines.count) {
        truck_section *section = rs_truck_push(t, &t->section_lines, sizeof *section, 1);
        if (section)
            *section = (truck_section){name, r->line.number};
        rs_truck_push(t, &r->owners, sizeof(owners), 1);
    }
    if (r->in.count > SECTION_MORE_NAMES && !rs_truck_in_comment(&r->in, r->in.items[SECTION_MORE_NAMES]))
        rs_truck_warn(&r->in, r->in.items[SECTION_MORE_NAMES], "too-many-fields",
                      "only a section's first name counts; repeat its lines for '%.*s'",
                      RS_QUOTE(r->in.items[SECTION_MORE_NAMES]));
    if (!rs_truck_failed(t))
        enter_section(r, index + 1);
}

static void read_keyword(reader *r, truck_keyword keyword) {
    const truck_syntax *syntax = &rs_truck_syntax[keyword];
    bool in_prose = r->block == KEY_COMMENT || r->block == KEY_DESCRIPTION;
    if (in_prose && syntax->form & INLINE && !(syntax->form & IN_PROSE))
        return;
    r->line.start += syntax->name.length;
    while (r->line.start < r->line.text.length && strchr(TRUCK_SEPARATORS, r->line.text.text[r->line.start]))
        r->line.start++;

    r->truck->has_flag[keyword] = true;
    r->strays_are_known = keyword == KEY_END || syntax->use == IGNORED;
    if (syntax->form & (BLOCK | CLOSES))
        r->block = syntax->form & BLOCK ? keyword : KEY_NONE;
    if (keyword == KEY_END || keyword == KEY_END_COMMENT || keyword == KEY_END_DESCRIPTION ||
        keyword == KEY_CAMERARAIL)
        r->submesh = NULL;
    if (syntax->form & BLOCK || syntax->use == IGNORED || !take_fields(r, keyword))
        return;
    if (keyword == KEY_SECTION)
        open_section(r);
    else if (keyword == KEY_END_SECTION)
        enter_section(r, 0);
    else
        file_line(r);
}

static rs_place place_of(const reader *r) {
    return (rs_place){r->truck->path, r->line.number, r->line.start + 1};
}

static bool may_begin_with_any_word(const reader *r) {
    rs_slice rest = r->line.text, word;
    rs_next_field(&rest, TRUCK_SEPARATORS, &word);
    return r->block == KEY_DESCRIPTION || r->block == KEY_GUISETTINGS || r->block == KEY_NODES2 ||
           rs_names_find(&r->truck->node_names, word) != RIGSIM_NONE;
}

// `almost` is the keyword that the line begins with but fails to be.
static void read_data(reader *r, truck_keyword almost) {
    rs_log *log = &r->truck->loader->log;
    if (r->block == KEY_COMMENT)
        return;
    if (almost != KEY_NONE && !may_begin_with_any_word(r)) {
        bool is_inline = rs_truck_syntax[almost].form & INLINE;
        rs_log_warning(log, place_of(r), "misplaced-keyword", "%s counts as a keyword only %s",
                       rs_truck_syntax[almost].name.text,
                       is_inline ? "with its values after it" : "when it is alone on its line");
    } else if (r->block == KEY_NONE && !r->strays_are_known) {
        rs_log_warning(log, place_of(r), "stray-text",
                       "no block is open here, so lines are ignored until the next keyword");
    }
    r->strays_are_known = true;
    if (r->block != KEY_NONE && take_fields(r, r->block))
        file_line(r);
}

static void read_title(reader *r, rs_slice text, bool is_keyword) {
    rigsim_text name = rs_truck_text(r->truck, rs_slice_trim(text));
    rs_desc_vehicle(r->truck->desc)->name = name;
    rs_desc_vehicle(r->truck->desc)->source = rs_truck_source(r->truck, &r->line);
    r->has_title = true;
    if (is_keyword)
        rs_log_warning(&r->truck->loader->log, place_of(r), "keyword-as-title",
                       "the first line is always the title, so this keyword is lost; put a title above it");
}

static void read_line(reader *r, const rs_scanner *scanner) {
    rs_slice text = scanner->line;
    while (rs_is_blank(rs_slice_at(text, 0)))
        text = rs_slice_after(text, 1);
    if (!text.length || text.text[0] == ';' || text.text[0] == '/')
        return;
    r->line = (truck_line){.defaults = &r->defaults,
                           .text = scanner->line,
                           .start = scanner->line.length - text.length,
                           .number = scanner->line_number,
                           .section = r->section,
                           .row = RIGSIM_NONE};
    r->truck->last_line = scanner->line_number;
    if (++r->lines > TRUCK_MAX_LINES) {
        rs_truck_split(&r->in, &r->line);
        rs_truck_pass_limit(&r->in, "too-many-lines", "lines, not counting comments", TRUCK_MAX_LINES);
        return;
    }
    truck_keyword keyword = rs_truck_leading_keyword(text);
    bool is_keyword = keyword != KEY_NONE && rs_truck_keyword_stands(keyword, text);
    if (!r->has_title)
        read_title(r, text, is_keyword);
    else if (is_keyword)
        read_keyword(r, keyword);
    else
        read_data(r, keyword);
}

void rs_truck_read(truck *t, rs_slice text) {
    reader r = {.truck = t,
                .in = {.truck = t},
                .block = KEY_NONE,
                .defaults = rs_truck_built_in_defaults(t),
                .nodes_in_sequence = true,
                .strays_are_known = rs_truck_is_add_on(t)};
    rs_truck_push(t, &r.owners, sizeof(owners), 1);
    rs_scanner scanner = {.file = t->path, .rest = rs_plain_spaces(text)};
    t->uses_decimal_commas = rs_truck_uses_decimal_commas(t, scanner.rest);
    while (!rs_truck_failed(t) && rs_next_line(&scanner))
        read_line(&r, &scanner);
    rs_array_release(&r.owners, &t->desc->allocator);
}
