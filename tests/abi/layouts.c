// Compiles only while every released type, field and call is as it was. It needs no C library, so that any
// platform's layout can be checked from any other.
#include <rigsim/rigsim.h>
#include <stddef.h>

#define BYTES(bytes, pointers) ((bytes) + (pointers) * sizeof(void *))
#define SAME_TYPE(...) __builtin_types_compatible_p(__VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses)
#define TYPE(name, ...) _Static_assert(SAME_TYPE(name, __VA_ARGS__), #name);
#define FIELD(owner, name, bytes, pointers, ...)                                                             \
    _Static_assert(offsetof(owner, name) == BYTES(bytes, pointers) &&                                        \
                       SAME_TYPE(__typeof__(((owner *)0)->name), __VA_ARGS__),                               \
                   #owner "." #name);
#define FIXED(name, bytes, pointers) _Static_assert(sizeof(name) == BYTES(bytes, pointers), #name);
#define GROWS(name, bytes, pointers) _Static_assert(sizeof(name) >= BYTES(bytes, pointers), #name);
#define CALL(name, ...) _Static_assert(SAME_TYPE(__typeof__(name), __VA_ARGS__), #name);
// NOLINTEND(bugprone-macro-parentheses)
#include "each_line.h"
