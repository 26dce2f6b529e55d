// As much XML as a scene needs: elements, their attributes, and the text before an element's first child.
// Declarations are passed over, so no entity is expanded and nothing is opened.
#ifndef RS_MODEL_XML_H
#define RS_MODEL_XML_H

#include "base/log.h"
#include "text/slice.h"

enum {
    XML_MAX_DEPTH = 256,
    XML_MAX_ELEMENTS = 1 << 21,
};

typedef struct xml_element {
    rs_slice name, attributes, text;
    uint32_t line;
    struct xml_element *parent, *first_child, *next;
} xml_element;

// The root, in the pool. NULL if that fails, or with an error in the log.
const xml_element *rs_xml_parse(rs_slice text, const char *file, rs_pool *pool, rs_log *log);

// As it is written, and empty if absent. These all accept NULL for their element.
rs_slice rs_xml_attribute(const xml_element *element, const char *name);

// The first child of this name, and the next sibling of the same name; or NULL.
const xml_element *rs_xml_child(const xml_element *parent, const char *name);
const xml_element *rs_xml_next(const xml_element *element);

// The element after this one in the file, or NULL.
const xml_element *rs_xml_following(const xml_element *element);

// With XML's five escapes undone; in the pool, if there are any.
rs_slice rs_xml_unescape(rs_slice text, rs_pool *pool);

#endif
