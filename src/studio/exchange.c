/* One request from the page: its memory, its route and its lane. A request that names a lane
 * cancels any that is still running in it, which is how a newer change stops an older build. */
#include "base/file.h"
#include "base/system.h"
#include "base/text.h"
#include "base/watch.h"
#include "studio/server.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROUTE_ROW(name) {#name, tn_##name##_route},
static const struct {
    const char *name;
    bool (*run)(tn_exchange *exchange, tn_error *error);
} routes[] = {TN_ROUTES(ROUTE_ROW)};

static void note_stage(void *data, const char *stage, double share) {
    (void)share;
    tn_exchange *exchange = data;
    tn_lock_take(&exchange->server->lanes_lock);
    snprintf(exchange->stage, sizeof exchange->stage, "%s", stage);
    tn_lock_give(&exchange->server->lanes_lock);
}

tn_exchange *tn_exchange_new(tn_server *server) {
    tn_exchange *exchange = calloc(1, sizeof *exchange);
    tn_context_options options = {tn_context_threads(server->lasting), .progress = note_stage,
                                  .user = exchange, .parent = server->lasting};
    tn_context *context = exchange ? tn_context_create(options) : NULL;
    if (!context) {
        free(exchange);
        return NULL;
    }
    *exchange = (tn_exchange){server, tn_context_arena(context), .answer = json_object()};
    return exchange;
}

void tn_exchange_free(tn_exchange *exchange) {
    bool was_judged = json_object_get(exchange->answer, "verdict") != NULL;
    tn_context_destroy(tn_context_of(exchange->arena));
    json_decref(exchange->answer);
    free(exchange);
    if (was_judged) /* the last stage of a change, so the page may now idle for hours */
        tn_return_freed_memory();
}

static void enter_lane(tn_exchange *exchange, const char *lane) {
    tn_server *server = exchange->server;
    tn_lock_take(&server->lanes_lock);
    for (const tn_exchange *older = server->running; older; older = older->next)
        if (tn_equal(older->lane, lane))
            tn_cancel(tn_context_of(older->arena));
    exchange->lane = lane;
    exchange->next = server->running;
    server->running = exchange;
    tn_lock_give(&server->lanes_lock);
}

static void leave_lane(tn_exchange *exchange) {
    tn_lock_take(&exchange->server->lanes_lock);
    tn_exchange **link = &exchange->server->running;
    while (*link != exchange)
        link = &(*link)->next;
    *link = exchange->next;
    tn_lock_give(&exchange->server->lanes_lock);
}

typedef struct dispatch {
    tn_exchange *exchange;
    const char *route;
    tn_bytes body;
} dispatch;

static bool run_route(void *data, tn_error *error) {
    const dispatch *call = data;
    tn_exchange *exchange = call->exchange;
    const uint8_t *end = memchr(call->body.data, '\n', call->body.size);
    size_t line = end ? (size_t)(end + 1 - call->body.data) : call->body.size;
    const char *text = tn_substring(exchange->arena, (const char *)call->body.data, line);
    exchange->upload = (tn_bytes){call->body.data + line, call->body.size - line};
    exchange->asked = tn_json_parse(
        exchange->arena, (tn_bytes){(const uint8_t *)text, strlen(text)}, "the request", error);
    if (!exchange->asked)
        return false;
    if (*tn_asked_text(exchange, "lane"))
        enter_lane(exchange, tn_asked_text(exchange, "lane"));
    for (size_t i = 0; i < TN_COUNT(routes); i++)
        if (tn_equal(routes[i].name, call->route))
            return routes[i].run(exchange, error);
    return tn_fail(error, TN_ERROR_USAGE, "there is no route '%s'", call->route);
}

/* The page builds again when one of these changes, so they count even if the build failed. */
static json_t *inputs_json(tn_context *context) {
    tn_strings paths = tn_context_inputs(context);
    json_t *inputs = json_array();
    for (uint32_t i = 0; i < paths.count; i++) {
        json_t *path =
            json_string(paths.items[i]); /* the page could not name one that is not UTF-8 */
        if (path)
            tn_json_push(&inputs, json_pack("[oo]", path,
                                            tn_version_json(tn_context_input_stamp(context, i))));
    }
    return inputs;
}

char *tn_exchange_run(tn_exchange *exchange, const char *route, tn_bytes body) {
    tn_context *context = tn_context_of(exchange->arena);
    tn_error error;
    bool done = tn_guard(run_route, &(dispatch){exchange, route, body}, &error);
    if (exchange->lane) {
        leave_lane(exchange);
        tn_answer(exchange, "read", inputs_json(context));
        tn_answer(exchange, "notes", tn_json_texts(tn_context_warnings(context)));
    }
    if (!done) {
        exchange->download = (tn_bytes){0};
        tn_answer(exchange, "error", tn_json_text(error.message));
        tn_answer(exchange, "cancelled", json_boolean(tn_cancelled(context)));
    }
    return json_dumps(exchange->answer, JSON_COMPACT | JSON_REAL_PRECISION(12));
}

bool tn_run_locked(tn_lock *lock, tn_work *work, tn_exchange *exchange, tn_error *error) {
    tn_lock_take(lock);
    bool done = tn_guard(work, exchange, error);
    tn_lock_give(lock);
    return done;
}

bool tn_cancel_route(tn_exchange *exchange, tn_error *error) {
    return exchange->lane || tn_fail(error, TN_ERROR_USAGE, "name the lane to cancel");
}

static json_t *stage_json(tn_server *server, const char *lane) {
    tn_lock_take(&server->lanes_lock);
    const tn_exchange *newest = server->running;
    while (newest && !tn_equal(newest->lane, lane))
        newest = newest->next;
    json_t *stage = tn_json_text(newest ? newest->stage : NULL);
    tn_lock_give(&server->lanes_lock);
    return stage;
}

/* A path that is out of reach has no version, like one that names nothing. */
bool tn_poll_route(tn_exchange *exchange, tn_error *error) {
    (void)error;
    const json_t *paths = json_object_get(exchange->asked, "paths");
    size_t count = json_array_size(paths);
    uint64_t *stamps = tn_new(exchange->arena, uint64_t, count);
    for (size_t i = 0; i < count; i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        stamps[i] = path && tn_is_inside(exchange->arena, path, ".") ? tn_file_stamp(path) : 0;
    }
    json_t *versions = json_array();
    for (size_t i = 0; i < count; i++)
        tn_json_push(&versions, tn_version_json(stamps[i]));
    tn_answer(exchange, "versions", versions);
    tn_answer(exchange, "stage", stage_json(exchange->server, tn_asked_text(exchange, "of")));
    return true;
}
