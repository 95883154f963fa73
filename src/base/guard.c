#include "base/guard.h"

#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct guard {
    jmp_buf landing;
    tn_error *error;
} guard;

static _Thread_local guard *innermost;

static bool catch_abandonment(tn_work *work, void *data, tn_error *error) {
    guard *volatile outer = innermost;
    guard here = {.error = error};
    volatile bool done = false;
    innermost = &here;
    if (setjmp(here.landing) == 0)
        done = work(data, error);
    innermost = outer;
    return done;
}

/* printf, Lua and Jansson would otherwise follow a host program into decimal commas. */
static bool guard_in_c_locale(tn_work *work, void *data, tn_error *error) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!plain)
        return tn_fail(error, TN_ERROR_LIMIT, "out of memory");
    locale_t hosts = uselocale(plain);
    bool done = catch_abandonment(work, data, error);
    uselocale(hosts);
    freelocale(plain);
    return done;
}

bool tn_guard(tn_work *work, void *data, tn_error *error) {
    return (innermost ? catch_abandonment : guard_in_c_locale)(work, data, error);
}

static _Thread_local void (*watchdog)(void *data);
static _Thread_local void *watched;

void tn_set_watchdog(void (*watch)(void *data), void *data) {
    watchdog = watch;
    watched = data;
}

void tn_call_watchdog(void) {
    if (watchdog)
        watchdog(watched);
}

void tn_abandon(tn_error_kind kind, const char *format, ...) {
    watchdog = NULL;
    if (!innermost)
        abort(); /* our bug: every entry to the library sets a guard */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(innermost->error->message, sizeof innermost->error->message, format, arguments);
    va_end(arguments);
    innermost->error->kind = kind;
    longjmp(innermost->landing, 1);
}
