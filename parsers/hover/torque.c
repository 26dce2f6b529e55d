// Picks one of a script's hover datablocks, and describes it.
#include "hover/torque.h"

#include "hover/craft.h"
#include "text/rows.h"

#include <rigsim/visuals.h>

enum {
    MAX_VALUE_BYTES = 1024, // of a field that goes to the host, since many may share one long text
};

// NULL for a block of another class, or one that is declared again later.
static const rs_torque_block *craft_at(const rs_torque_script *script, uint32_t index) {
    const rs_torque_block *block = rs_torque_block_at(script, index);
    return block->is_hover && rs_names_find(&script->block_names, block->name) == index ? block : NULL;
}

// The one that the host names, or else the first in alphabetical order.
static rigsim_status choose(const rs_torque_script *script, const char *path,
                            const rs_torque_block **chosen) {
    rs_log *log = &script->loader->log;
    const char *config = script->loader->options.config;
    rs_slice wanted = rs_slice_of(config ? config : "");
    const rs_torque_block *first = NULL, *named = NULL;
    for (uint32_t i = 0; i < script->blocks.count; i++) {
        const rs_torque_block *block = craft_at(script, i);
        if (block && rs_slice_equal_any_case(block->name, wanted))
            named = block;
        if (block && (!first || rs_slice_compare_any_case(block->name, first->name) < 0))
            first = block;
    }
    rs_place place = {path, 0, 0};
    if (!first) {
        rs_log_error(log, place, "no-datablock",
                     "this script has no `datablock HoverVehicleData(Name)` outside functions and packages");
        return RIGSIM_ERROR_INPUT;
    }
    *chosen = wanted.length ? named : first;
    if (*chosen)
        return RIGSIM_OK;
    rs_log_error(log, place, "unknown-config", "there is no hover datablock '%.*s'; the first is '%.*s'",
                 RS_QUOTE(wanted), RS_QUOTE(first->name));
    return RIGSIM_ERROR_NOT_FOUND;
}

static void list_configs(const rs_torque_script *script, const rs_torque_block *chosen, rigsim_text file,
                         rigsim_desc *desc) {
    for (uint32_t i = 0; i < script->blocks.count; i++) {
        const rs_torque_block *block = craft_at(script, i);
        rigsim_config *row =
            block ? rs_desc_add(desc, RIGSIM_TABLE_CONFIGS, (rigsim_source){file, block->place.line}) : NULL;
        if (!row)
            continue;
        row->name = rs_add_slice(desc, block->name);
        row->flags = block == chosen ? RIGSIM_CONFIG_CHOSEN : 0;
    }
}

// Every field goes to the host as text: sounds, emitters, the model's file and the game's own figures.
static void list_fields(const rs_torque_script *script, const rs_torque_block *chosen, rigsim_text file,
                        rigsim_desc *desc) {
    for (uint32_t i = 0; i < script->settings.count; i++) {
        const rs_torque_setting *setting = rs_torque_setting_at(script, i);
        if (setting->value.length > MAX_VALUE_BYTES || rs_torque_field(script, chosen, setting->name) != i)
            continue;
        rigsim_property *row =
            rs_desc_add(desc, RIGSIM_TABLE_PROPERTIES, (rigsim_source){file, setting->place.line});
        if (!row)
            return;
        row->key = rs_add_slice(desc, setting->name);
        row->value = rs_add_slice(desc, setting->value);
    }
}

static rigsim_status describe(const rs_torque_script *script, const char *path, rigsim_desc *desc) {
    rs_log *log = &script->loader->log;
    const rs_torque_block *block = NULL;
    rigsim_status status = choose(script, path, &block);
    if (status)
        return status;
    if (block->lost_parent.length)
        rs_log_warning(log, block->place, "unknown-parent",
                       "%.*s is not defined earlier in this file, so nothing is inherited from it",
                       RS_QUOTE(block->lost_parent));
    rigsim_source source = {rs_add_slice(desc, rs_slice_of(path)), block->place.line};
    rigsim_vehicle *vehicle = rs_desc_vehicle(desc);
    vehicle->source = source;
    vehicle->name = rs_add_slice(desc, block->name);
    vehicle->kind = RIGSIM_KIND_HOVER;
    rs_torque_add_craft(script, block, source, desc);
    list_configs(script, block, source.file, desc);
    list_fields(script, block, source.file, desc);
    return desc->failure;
}

rigsim_status rs_torque_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc) {
    rs_torque_script script;
    rigsim_status status = rs_torque_read(&script, loader, path, text);
    if (!status)
        status = describe(&script, path, desc);
    rs_torque_release(&script);
    return status;
}
