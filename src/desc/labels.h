// How a message names a node.
#ifndef RS_DESC_LABELS_H
#define RS_DESC_LABELS_H

#include "desc/desc.h"

typedef struct rs_label {
    char text[64];
} rs_label;

// Its name in quotes, which is what its file knows it by; its number, if it has none.
static inline rs_label rs_node_label(const rigsim_desc *desc, uint32_t node) {
    const rigsim_node *nodes = rs_desc_rows(desc, RIGSIM_TABLE_NODES);
    const char *name = rigsim_desc_text(desc, nodes[node].name);
    rs_label label;
    if (!*name || rs_format(label.text, sizeof label.text, "'%s'", name) + 1 >= sizeof label.text)
        rs_format(label.text, sizeof label.text, "%u", (unsigned)node);
    return label;
}

#endif
