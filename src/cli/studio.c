#include "studio/studio.h"
#include "base/json.h"
#include "base/system.h"
#include "base/watch.h"
#include "cli/commands.h"
#include "report/report.h"

#include <signal.h>

#define POLL_S 0.1

typedef struct studio_flags {
    uint32_t port;
    bool names_port, no_open;
} studio_flags;

static bool set_port(tn_arena *arena, void *data, const char *text, tn_error *error) {
    (void)arena;
    studio_flags *flags = data;
    flags->names_port = true;
    return tn_parse_count(text, 0, UINT16_MAX, &flags->port, error);
}

static bool set_no_open(tn_arena *arena, void *flags, const char *text, tn_error *error) {
    (void)arena;
    return tn_parse_switch(text, &((studio_flags *)flags)->no_open, error);
}

static const tn_option own_flags[] = {
    {"port", "N", "listen here; 0 picks a free port (7423, or a free one)", set_port},
    {"no-open", NULL, "print the address, and open no browser", set_no_open},
    {0}};

static volatile sig_atomic_t stopping;

static void stop(int number) {
    stopping = number;
}

static bool studio(tn_invocation *call, tn_error *error) {
    const studio_flags *flags = call->own;
    tn_arena *arena = tn_arena_child(call->arena);
    tn_studio_options options = {.source = call->request.source,
                                 .port = flags->names_port ? (uint16_t)flags->port : TN_STUDIO_PORT,
                                 .or_any_port = !flags->names_port,
                                 .threads = call->threads};
    tn_catch_stop_signals(stop);
    const char *address = tn_studio_start(arena, options, error);
    if (!address)
        return false;
    tn_buffer out = {.arena = arena};
    if (call->json)
        tn_json_append(&out, json_pack("{siss}", "format", TN_REPORT_FORMAT, "address", address),
                       false);
    else
        tn_appendf(&out, "%s\n", address);
    tn_print(&out);
    if (!flags->no_open && !tn_open_in_browser(address))
        tn_complain(arena, "note", "no browser could be opened; paste that address into one");
    if (!call->quiet)
        tn_complain(arena, "note", "the studio is running; Ctrl-C stops it");
    while (!stopping)
        tn_sleep(POLL_S);
    tn_arena_free(arena);
    return true;
}

const tn_command tn_studio_command = {.name = "studio",
                                      .usage = "[SOURCE]",
                                      .summary = "Turn sliders and draw paths in a browser",
                                      .most_arguments = 1,
                                      .flags = {{"Server", own_flags}},
                                      .own_flags = own_flags,
                                      .own_size = sizeof(studio_flags),
                                      .run = studio};
