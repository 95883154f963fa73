/* HTTP through libmicrohttpd, with a thread for each connection, and the guards on each request. */
#include "base/embedded.h"
#include "base/library.h"
#include "base/path.h"
#include "base/text.h"
#include "studio/server.h"

#include <microhttpd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_HEAD_BYTES ((size_t)4096) /* of an upload's line of JSON */
#define IDLE_S 600U

extern const tn_embedded_file tn_page_files[];

// clang-format off
#define FUNCTIONS(X)                                                                       \
    X(start_daemon) X(stop_daemon) X(lookup_connection_value) X(create_response_from_iovec) \
    X(add_response_header) X(queue_response) X(destroy_response)
// clang-format on

#define DECLARE_FUNCTION(name) __typeof__(MHD_##name) *(name);
static struct { FUNCTIONS(DECLARE_FUNCTION) } mhd;

static bool load_library(tn_error *error) {
    void *library = tn_library_open(TN_HTTP_LIBRARY);
    bool whole = library != NULL;
#define FIND_FUNCTION(name)                                                                     \
    mhd.name = whole ? (__typeof__(mhd.name))tn_library_function(library, "MHD_" #name) : NULL; \
    whole = mhd.name != NULL;
    FUNCTIONS(FIND_FUNCTION)
    return whole || tn_fail(error, TN_ERROR_IO, "the studio needs %s, which could not be loaded",
                            TN_HTTP_LIBRARY);
}

typedef struct MHD_Connection connection;

static const char *header(connection *from, const char *name) {
    return mhd.lookup_connection_value(from, MHD_HEADER_KIND, name);
}

/* The page may load nothing from elsewhere, run no script but its own, and be framed by nobody. */
static const char *const fixed_headers[][2] = {
    {"Content-Security-Policy",
     "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; "
     "img-src 'self' blob: data:; connect-src 'self' blob: data:; base-uri 'none'; "
     "form-action 'none'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
    {"Referrer-Policy", "same-origin"},
    {"Cache-Control", "no-store"}};

/* The pieces must last until the request is complete. */
static enum MHD_Result respond(connection *to, unsigned status, const char *type,
                               const struct MHD_IoVec *pieces, unsigned count) {
    struct MHD_Response *response = mhd.create_response_from_iovec(pieces, count, NULL, NULL);
    if (!response)
        return MHD_NO;
    bool whole = mhd.add_response_header(response, "Content-Type", type);
    for (size_t i = 0; i < TN_COUNT(fixed_headers); i++)
        whole &= mhd.add_response_header(response, fixed_headers[i][0], fixed_headers[i][1]);
    enum MHD_Result queued = whole ? mhd.queue_response(to, status, response) : MHD_NO;
    mhd.destroy_response(response);
    return queued;
}

static enum MHD_Result refuse(connection *to, unsigned status, const char *reason) {
    return respond(to, status, "text/plain", &(struct MHD_IoVec){reason, strlen(reason)}, 1);
}

static const char *media_type(const char *name) {
    static const char *const types[][2] = {{"html", "text/html; charset=utf-8"},
                                           {"js", "text/javascript"},
                                           {"css", "text/css"},
                                           {"svg", "image/svg+xml"},
                                           {"webp", "image/webp"}};
    for (size_t i = 0; i < TN_COUNT(types); i++)
        if (tn_path_has_extension(name, types[i][0]))
            return types[i][1];
    return "application/octet-stream";
}

static enum MHD_Result send_page_file(connection *to, const char *name) {
    for (const tn_embedded_file *file = tn_page_files; file->path; file++)
        if (tn_equal(file->path, *name ? name : "index.html"))
            return respond(to, MHD_HTTP_OK, media_type(file->path),
                           &(struct MHD_IoVec){file->bytes.data, file->bytes.size}, 1);
    return refuse(to, MHD_HTTP_NOT_FOUND, "The page has no such file.\n");
}

/* Whether `text` is the scheme, a name for this machine, and our port. */
static bool names_us(const tn_server *server, const char *scheme, const char *text) {
    static const char *const hosts[] = {"127.0.0.1", "localhost"};
    for (size_t i = 0; i < TN_COUNT(hosts); i++) {
        char ours[32];
        snprintf(ours, sizeof ours, server->port == 80 ? "%s%s" : "%s%s:%u", scheme, hosts[i],
                 server->port);
        if (tn_equal_any_case(text, ours))
            return true;
    }
    return false;
}

/* A foreign Host is a DNS rebinding, and a foreign Origin is another site's page. */
static bool is_local(const tn_server *server, connection *from) {
    const char *host = header(from, "Host"), *origin = header(from, "Origin");
    return host && names_us(server, "", host) && (!origin || names_us(server, "http://", origin));
}

/* What follows "/TOKEN/", or NULL. It takes as long whichever character is wrong. */
static const char *after_token(const tn_server *server, const char *url) {
    size_t length = strlen(server->token);
    if (strlen(url) < length + 2 || url[0] != '/' || url[length + 1] != '/')
        return NULL;
    int difference = 0;
    for (size_t i = 0; i < length; i++)
        difference |= url[i + 1] ^ server->token[i];
    return difference ? NULL : url + length + 2;
}

/* A request that has passed the guards. */
typedef struct post {
    tn_exchange *exchange;
    char *reply;
    size_t size, capacity;
    uint8_t body[];
} post;

static enum MHD_Result begin_post(tn_server *server, connection *from, void **state) {
    const char *length = header(from, "Content-Length");
    if (!length || header(from, "Transfer-Encoding"))
        return refuse(from, MHD_HTTP_LENGTH_REQUIRED, "A request must state its length.\n");
    unsigned long long size = strtoull(length, NULL, 10);
    if (size > TN_MAX_UPLOAD_BYTES + MAX_HEAD_BYTES)
        return refuse(from, 413, "The limit for one file is 256 MiB.\n");
    post *request = calloc(1, sizeof *request + size + 1);
    if (!request)
        return MHD_NO;
    *state = request;
    request->capacity = size;
    request->exchange = tn_exchange_new(server);
    return request->exchange ? MHD_YES : MHD_NO;
}

static enum MHD_Result continue_post(post *request, const char *data, size_t *size) {
    if (*size > request->capacity - request->size)
        return MHD_NO;
    memcpy(request->body + request->size, data, *size);
    request->size += *size;
    *size = 0;
    return MHD_YES;
}

static enum MHD_Result finish_post(post *request, connection *to, const char *route) {
    tn_exchange *exchange = request->exchange;
    request->reply = tn_exchange_run(exchange, route, (tn_bytes){request->body, request->size});
    if (!request->reply)
        return MHD_NO;
    const struct MHD_IoVec pieces[] = {{request->reply, strlen(request->reply)},
                                       {"\n", 1},
                                       {exchange->download.data, exchange->download.size}};
    return respond(to, MHD_HTTP_OK, "application/octet-stream", pieces, TN_COUNT(pieces));
}

/* Called for the headers, for each piece of a body, and once more at its end. */
static enum MHD_Result on_request(void *server, connection *from, const char *url,
                                  const char *method, const char *version, const char *data,
                                  size_t *size, void **state) {
    (void)version;
    const char *name = after_token(server, url);
    if (*state)
        return *size ? continue_post(*state, data, size) : finish_post(*state, from, name);
    if (!is_local(server, from))
        return refuse(from, MHD_HTTP_FORBIDDEN, "The studio answers only its own page.\n");
    if (!name)
        return refuse(
            from, MHD_HTTP_FORBIDDEN,
            "Open the whole address that `tenon studio` printed. Each run has its own.\n");
    if (tn_equal(method, "GET"))
        return send_page_file(from, name);
    if (tn_equal(method, "POST"))
        return begin_post(server, from, state);
    return refuse(from, MHD_HTTP_METHOD_NOT_ALLOWED, "The studio takes GET and POST.\n");
}

static void on_complete(void *server, connection *from, void **state,
                        enum MHD_RequestTerminationCode why) {
    (void)server, (void)from, (void)why;
    post *request = *state;
    if (!request)
        return;
    if (request->exchange)
        tn_exchange_free(request->exchange);
    free(request->reply);
    free(request);
    *state = NULL;
}

static void stop_daemon(void *daemon) {
    mhd.stop_daemon(daemon);
}

static void cancel_builds(void *context) {
    tn_cancel(context);
}

bool tn_serve_http(tn_arena *arena, tn_server *server, int listener, tn_error *error) {
    if (!load_library(error))
        return false;
    struct MHD_Daemon *daemon = mhd.start_daemon(
        MHD_USE_THREAD_PER_CONNECTION | MHD_USE_AUTO_INTERNAL_THREAD | MHD_USE_ITC, 0, NULL, NULL,
        on_request, server, MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_NOTIFY_COMPLETED,
        on_complete, NULL, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_S, MHD_OPTION_THREAD_STACK_SIZE,
        (size_t)8 << 20, MHD_OPTION_END);
    if (!daemon)
        return tn_fail(error, TN_ERROR_IO, "cannot serve on port %u", server->port);
    tn_arena_defer(arena, stop_daemon, daemon);
    tn_arena_defer(arena, cancel_builds, server->lasting); /* first, or stopping would wait */
    return true;
}
