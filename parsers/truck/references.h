// How a field names a node.
//
// A file counts nodes in the order written, over all sections, generated ones too. The vehicle numbers them
// by origin, and has only one section's. The table of references leads from the one to the other.
#ifndef RS_TRUCK_REFERENCES_H
#define RS_TRUCK_REFERENCES_H

#include "truck/fields.h"

// In the first pass: enters the nodes that a line makes, if any.
void rs_truck_enter_nodes(truck_fields *in, bool *was_in_sequence);

// The node at a position of the table, which must have it; RIGSIM_NONE if that node was not built.
uint32_t rs_truck_referenced_node(const truck *t, uint32_t position);

// These return false, with a warning, if a node was not built. A number past the
// table, or an unknown name, is node 0 with a warning.
bool rs_truck_node_of(truck_fields *in, rs_slice text, uint32_t *node);
bool rs_truck_nodes(truck_fields *in, uint32_t first, uint32_t count, uint32_t *nodes);

// RIGSIM_NONE if the field's value is -1.
bool rs_truck_optional_node(truck_fields *in, uint32_t index, uint32_t *node);

// All the fields from `first` up to `end`, as a list of the description.
bool rs_truck_node_list(truck_fields *in, uint32_t first, uint32_t end, rigsim_list *list);

#endif
