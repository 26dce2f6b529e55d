// Tables that a part includes from CSV files.
#include "jbeam/front.h"
#include "text/scan.h"

// Takes a field and its separator off the front of a line.
static jbeam_value read_cell(const rs_scanner *scanner, rs_slice *line, char separator) {
    *line = rs_slice_trim(*line);
    jbeam_value cell = {.kind = JBEAM_STRING, .place = rs_scanner_place(scanner, *line)};
    if (rs_slice_at(*line, 0) == '"') {
        *line = rs_slice_after(*line, 1);
        cell.text = rs_slice_head(*line, rs_slice_find(*line, '"'));
        *line = rs_slice_right_of(rs_slice_after(*line, cell.text.length), separator);
        return cell;
    }
    rs_slice text = rs_slice_left_of(*line, separator);
    *line = rs_slice_right_of(*line, separator);
    // Numbers stay as text, which the getters read, so that a name such as 007 keeps its form.
    cell.kind = text.length ? JBEAM_STRING : JBEAM_NIL;
    cell.text = text;
    return cell;
}

static jbeam_value read_rows(jbeam *j, const char *path, rs_slice text) {
    rs_scanner scanner = {.file = path, .rest = text};
    uint32_t table = rs_jbeam_mark(j);
    char separator = 0;
    while (rs_next_line(&scanner) && !rs_jbeam_failed(j)) {
        rs_slice line = rs_slice_trim(scanner.line);
        if (!line.length)
            continue;
        if (!separator) // spreadsheets write semicolons where the comma marks decimals
            separator = rs_slice_has(line, ';') ? ';' : ',';
        uint32_t mark = rs_jbeam_mark(j);
        while (line.length && !rs_jbeam_failed(j)) {
            jbeam_value cell = read_cell(&scanner, &line, separator);
            rs_jbeam_push(j, &cell);
        }
        jbeam_value row = rs_jbeam_close(j, mark, JBEAM_ARRAY, rs_scanner_place(&scanner, scanner.line));
        rs_jbeam_push(j, &row);
    }
    return rs_jbeam_close(j, table, JBEAM_ARRAY, (rs_place){path, 1, 1});
}

// The game's paths start at its own root, so the leading folders are dropped until the file is found.
static const char *find_file(jbeam *j, const jbeam_value *name) {
    rs_slice rest = rs_jbeam_as_text(j, name), folder;
    const char *path = NULL;
    while (name->place.file && rs_jbeam_spend(j, JBEAM_STEPS_PER_FILE, name->place) &&
           !(path = rs_find_beside(j->loader, name->place.file, rest)) &&
           rs_next_field(&rest, "/\\", &folder))
        rest = rs_slice_after(rest, rs_is_path_separator(rs_slice_at(rest, 0)));
    return path && rs_path_ends(path, ".csv") ? path : NULL;
}

const jbeam_value *rs_jbeam_read_csv(jbeam *j, const jbeam_value *name) {
    const char *path = find_file(j, name);
    rs_slice text = rs_jbeam_as_text(j, name);
    if (!path) {
        rs_jbeam_warn(j, name->place, "file-not-found",
                      "'%.*s' is not included: it must be a .csv file in this file's folder, or below it",
                      RS_QUOTE(text));
        return NULL;
    }
    if (rs_read_optional_text(j->loader, path, &text))
        j->status = RIGSIM_ERROR_MEMORY;
    if (!rs_jbeam_spend(j, text.length, name->place))
        return NULL;
    const jbeam_value *table = rs_jbeam_keep(j, read_rows(j, path, text));
    return rs_jbeam_failed(j) ? NULL : table;
}
