// The public calls that load a vehicle: they find its format, and hand its text to that parser.
#include "contents.h"
#include "hover/torque.h"
#include "jbeam/jbeam.h"
#include "text/decode.h"
#include "truck/truck.h"

typedef struct format {
    const char *extension; // in any case; the first that fits is taken
    // Fills an empty description. Logs an error for any failure but the description's own.
    rigsim_status (*parse)(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc);
} format;

static const format FORMATS[] = {
    {".jbeam", rs_jbeam_parse},    {".pc", rs_jbeam_parse}, {".cs", rs_torque_parse},
    {".tscript", rs_torque_parse}, {"", rs_truck_parse}, // last, as its files go by many extensions
};

static const format *format_of(const char *path) {
    const format *found = FORMATS;
    while (!rs_path_ends(path, found->extension))
        found++;
    return found;
}

// A packed rig still lists its file's configurations, but holds only one of them.
static rigsim_status unpack(rs_loader *loader, const char *path, rs_slice bytes, rigsim_desc **desc) {
    rigsim_status status = rs_desc_unpack(bytes.text, bytes.length, path, &loader->log, desc);
    rs_slice wanted = rs_slice_of(loader->options.config ? loader->options.config : "");
    if (status || !wanted.length)
        return status;
    const rigsim_config *configs = rs_desc_rows(*desc, RIGSIM_TABLE_CONFIGS);
    for (uint32_t i = 0; i < rs_desc_count(*desc, RIGSIM_TABLE_CONFIGS); i++) {
        rs_slice name = rs_slice_of(rigsim_desc_text(*desc, configs[i].name));
        if (configs[i].flags & RIGSIM_CONFIG_CHOSEN &&
            rs_slice_equal_any_case(rs_path_stem(name, ".pc"), rs_path_stem(wanted, ".pc")))
            return RIGSIM_OK;
    }
    rs_log_warning(&loader->log, (rs_place){path, 0, 0}, "unknown-config",
                   "a packed rig holds only the configuration that it was packed in, so '%.*s' is ignored",
                   RS_QUOTE(wanted));
    return RIGSIM_OK;
}

// `bytes` has no pointer for a folder, which only a JBeam vehicle can be.
static rigsim_status parse(rs_loader *loader, const char *path, rs_slice bytes, rigsim_desc **desc) {
    if (bytes.text && rs_is_packed(bytes.text, bytes.length))
        return unpack(loader, path, bytes, desc);
    rs_slice text = {NULL, 0};
    rigsim_status status =
        bytes.text ? rs_decode_text(bytes, path, &loader->pool, &loader->log, &text) : RIGSIM_OK;
    if (!status)
        status = rigsim_desc_create(&loader->pool.allocator, desc);
    if (status)
        return status;
    const format *found = format_of(bytes.text ? path : ".jbeam");
    if (found->parse == rs_jbeam_parse)
        rs_add_own_common_folder(loader, path, !bytes.text);
    status = found->parse(loader, path, text, *desc);
    if (status == RIGSIM_ERROR_LIMIT && !loader->log.errors)
        rs_log_error(&loader->log, (rs_place){path, 0, 0}, "too-many-rows",
                     "this has more than a description holds");
    return status;
}

// Ends the loader. `status` is that of getting the bytes.
static rigsim_status load(rs_loader *loader, rigsim_status status, const char *path, rs_slice bytes,
                          rigsim_desc **desc) {
    rigsim_desc *made = NULL;
    status = rs_loader_end(loader, status ? status : parse(loader, path, bytes, &made));
    if (status)
        rigsim_desc_destroy(made);
    else
        *desc = made;
    return status;
}

void rigsim_load_options_init(rigsim_load_options *options, uint32_t size) {
    static const rigsim_load_options DEFAULTS = {0};
    rs_options_init(options, size, &DEFAULTS, sizeof DEFAULTS);
}

rigsim_status rigsim_load_file(const char *path, const rigsim_load_options *options, rigsim_desc **desc,
                               rigsim_report **report) {
    rs_loader loader;
    if (!path || !desc || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    rs_slice bytes = {NULL, 0};
    rigsim_status status = rs_is_folder(&loader, path) ? RIGSIM_OK : rs_read_bytes(&loader, path, &bytes);
    return load(&loader, status, path, bytes, desc);
}

rigsim_status rigsim_load_memory(const char *name, const void *bytes, uint64_t size,
                                 const rigsim_load_options *options, rigsim_desc **desc,
                                 rigsim_report **report) {
    rs_loader loader;
    if (!name || (!bytes && size) || !desc || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status status = rs_check_file_size(&loader, name, size);
    return load(&loader, status, name, (rs_slice){bytes ? bytes : "", (uint32_t)size}, desc);
}
