// An allocator that keeps count, checks what is given back, and can refuse one request.
#ifndef TESTS_HARDENING_LEDGER_H
#define TESTS_HARDENING_LEDGER_H

#include <rigsim/rigsim.h>
#include <stdbool.h>

typedef struct ledger {
    uint64_t requests;      // so far
    uint64_t refuse_at;     // the number, from 1, of the request to refuse; 0 for none
    uint64_t byte_limit;    // what may be held at once; 0 for any amount
    uint64_t blocks, bytes; // held now
    bool refused;
} ledger;

// Its blocks arrive full of rubbish. It aborts if one comes back with another size.
rigsim_allocator ledger_allocator(ledger *book);

#endif
