// Values as people type them, and as spreadsheets and word processors save them.
#ifndef RS_TEXT_TYPED_H
#define RS_TEXT_TYPED_H

#include "text/slice.h"

typedef enum rs_typing {
    RS_TYPED_NO_NUMBER,
    RS_TYPED_PLAINLY,       // as rs_is_real wants it
    RS_TYPED_DECORATED,     // with quotes, a typographic minus or separators of thousands
    RS_TYPED_DECIMAL_COMMA, // and perhaps those too
    RS_TYPED_EITHER_WAY,    // such as 1,250. The value is 1.25, and the other reading 1000 times that
} rs_typing;

// Reads all of the text as one number: 1.5, "1.5", 1,5, 1,800,000, 1.800.000, 1'800'000, 1 800 or 1.234,5.
// The value is 0 if it is none.
rs_typing rs_read_typed(rs_slice text, double *value);

// The length of the quotation mark, straight or curly, that the text starts or ends with; 0 if none.
uint32_t rs_opening_quote(rs_slice text);
uint32_t rs_closing_quote(rs_slice text);

// Without the quotation marks round it, if it has both.
rs_slice rs_unquoted(rs_slice text);

// The length of the no-break or thin space that the text starts with; 0 if none.
uint32_t rs_odd_space(rs_slice text);

// Decoded text with a plain space for each of those, except between the thousands of a number. `text` must be
// in the pool, and is changed in place.
rs_slice rs_plain_spaces(rs_slice text);

#endif
