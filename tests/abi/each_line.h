// Expands frozen.inc. Define the kinds of line that you want before including this; the rest come to nothing.
// An offset or a size is a number of bytes and a number of pointers.
#ifndef CONSTANT
#define CONSTANT(name, value)
#endif
#ifndef FIELD
#define TYPE(name, ...)
#define FIELD(owner, name, bytes, pointers, ...)
#define FIXED(name, bytes, pointers)
#define GROWS(name, bytes, pointers)
#define CALL(name, ...)
#endif
#ifndef OPTIONS
#define OPTIONS(name)
#endif
#ifndef TABLE
#define TABLE(number, row)
#endif
#ifndef KEY
#define KEY(number, name, unit, min, max, initial)
#endif
#define TEXT(kind, text)

#include "frozen.inc"

#undef CONSTANT
#undef TYPE
#undef FIELD
#undef FIXED
#undef GROWS
#undef CALL
#undef OPTIONS
#undef TABLE
#undef KEY
#undef TEXT
