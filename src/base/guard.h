/* The way out of work that cannot go on: memory ran out, or the caller cancelled.
 *
 * Arenas own everything, so abandoning work loses nothing, and no caller has to test an
 * allocation. Bad input never comes this way; it is returned as a tn_error. */
#pragma once

#include "base/error.h"

typedef bool tn_work(void *data, tn_error *error);

/* Returns what `work` returns, or false with the reason if it was abandoned. Guards nest.
 * The work runs in the C locale, whatever the program has chosen. */
bool tn_guard(tn_work *work, void *data, tn_error *error);

/* Has each checkpoint on this thread call `watch`, which may abandon work that is overdue. It lasts
 * until it is set to NULL, or work is abandoned. */
void tn_set_watchdog(void (*watch)(void *data), void *data);
void tn_call_watchdog(void);

/* Jumps to this thread's innermost guard. Hold no lock, and nothing that an arena does not own. */
_Noreturn void tn_abandon(tn_error_kind kind, const char *format, ...) TN_PRINTF(2);
