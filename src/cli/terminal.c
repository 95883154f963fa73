/* Output, the progress bar and Ctrl-C. The state here is the process's, as the terminal is. */
#include "base/guard.h"
#include "base/output.h"
#include "base/system.h"
#include "base/text.h"
#include "cli/cli.h"
#include "report/report.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

#define PATIENCE_S 1.0 /* shorter work shows no bar */
#define REDRAW_S 0.1

enum {
    BAR_WIDTH = 30
};

static struct {
    bool wanted, showing;
    double next_draw;
} bar;

static tn_context *_Atomic writer;    /* the context that has drafts on the disk */
static volatile sig_atomic_t put_off; /* a signal that came meanwhile */

static void hide_bar(void) {
    if (bar.showing)
        fputs("\r\033[K", stderr);
    bar.showing = false;
}

static void die_of(int number) {
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number) {
    tn_context *context = writer;
    put_off = number;
    if (context)
        tn_cancel(context); // NOLINT(bugprone-signal-handler,cert-sig30-c): one atomic store
    else
        die_of(number);
}

static void on_progress(void *user, const char *stage, double share) {
    if (tn_equal(stage, TN_WRITE_STAGE)) {
        writer = share < 1 ? *(tn_context **)user : NULL;
        if (share >= 1 && put_off)
            die_of(put_off);
    }
    if (!bar.wanted || tn_seconds() < bar.next_draw)
        return;
    bar.next_draw = tn_seconds() + REDRAW_S;
    bar.showing = true;
    fprintf(stderr, "\r%-10s [%-*.*s] %3.0f%%\033[K", stage, BAR_WIDTH, (int)(share * BAR_WIDTH),
            "##############################", 100 * share);
}

static void close_work(void *context) {
    hide_bar();
    writer = NULL;
    tn_context_destroy(context);
}

tn_arena *tn_open_work(tn_arena *owner, const tn_invocation *call, tn_context *parent) {
    tn_context **context = tn_new(owner, tn_context *, 1);
    *context = tn_context_create((tn_context_options){
        .threads = call->threads, .progress = on_progress, .user = context, .parent = parent});
    if (!*context)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_arena_defer(owner, close_work, *context);
    if (bar.next_draw == 0) {
        bar.wanted = !call->quiet && tn_is_terminal(stderr);
        bar.next_draw = tn_seconds() + PATIENCE_S;
        tn_catch_stop_signals(on_signal);
    }
    return tn_context_arena(*context);
}

void tn_print(const tn_buffer *text) {
    hide_bar();
    fwrite(tn_buffer_text(text), 1, text->size, stdout);
    fflush(stdout);
}

void tn_complain(tn_arena *arena, const char *kind, const char *message) {
    hide_bar();
    fprintf(stderr, "tenon: %s: %s\n", kind, tn_printable(arena, message));
}

void tn_complain_of_warnings(tn_arena *arena) {
    tn_strings warnings = tn_context_warnings(tn_context_of(arena));
    for (uint32_t i = 0; i < warnings.count; i++)
        tn_complain(arena, "note", warnings.items[i]);
}

void tn_report_error(const tn_invocation *call, const char *source, const tn_error *error) {
    tn_buffer out = {.arena = call->arena};
    if (call->json)
        tn_report_json_error(&out, source, tn_exit_for(error), error->message);
    tn_print(&out);
    tn_complain(call->arena, "error", error->message);
}
