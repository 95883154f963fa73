#include "studio/studio.h"

#include "base/file.h"
#include "base/path.h"
#include "base/socket.h"
#include "base/system.h"
#include "base/text.h"
#include "jobs/plan.h"
#include "studio/server.h"

/* The last few builds, for undo. With a count, memory is level after a few changes. */
#define CACHE_BYTES ((size_t)512 << 20)
#define CACHE_RESULTS 24

static const char *new_token(tn_arena *arena, tn_error *error) {
    uint8_t secret[16];
    if (!tn_secret_bytes(secret, sizeof secret)) {
        tn_error_set(error, TN_ERROR_IO, "the system gave no random bytes for the token");
        return NULL;
    }
    tn_buffer token = {.arena = arena};
    for (size_t i = 0; i < sizeof secret; i++)
        tn_appendf(&token, "%02x", secret[i]);
    return tn_buffer_text(&token);
}

/* A shipped recipe's name, or the file's path from the current folder. */
static const char *source_here(tn_arena *arena, const char *source, tn_error *error) {
    if (tn_means_recipe(arena, source) && !tn_path_has_extension(source, "lua"))
        return tn_recipe_load(arena, source, error) ? source : NULL;
    if (!tn_is_file(source)) {
        tn_error_set(error, TN_ERROR_IO, "%s: %s", source,
                     tn_is_folder(source) ? "it is a folder; start the studio in it instead"
                                          : "there is no such file");
        return NULL;
    }
    if (!tn_is_inside(arena, source, ".")) {
        tn_error_set(error, TN_ERROR_USAGE,
                     "%s: it is outside the current folder; start the studio in its folder",
                     source);
        return NULL;
    }
    const char *real = tn_real_path(arena, source);
    const char *folder =
        tn_path_between(arena, tn_real_path(arena, "."), tn_path_folder(arena, real));
    const char *path = tn_path_join(arena, tn_equal(folder, ".") ? "" : folder, tn_path_name(real));
    return tn_confine(arena, path, error) ? path : NULL;
}

static void destroy_context(void *context) {
    tn_context_destroy(context);
}

static bool listen_for(tn_server *server, tn_studio_options options, int *listener,
                       tn_error *error) {
    server->port = options.port;
    if (tn_listen_on_loopback(&server->port, listener, error))
        return true;
    server->port = 0;
    return options.or_any_port && tn_listen_on_loopback(&server->port, listener, error);
}

const char *tn_studio_start(tn_arena *arena, tn_studio_options options, tn_error *error) {
    tn_server *server = tn_new(arena, tn_server, 1);
    server->cache_lock = server->save_lock = server->lanes_lock = TN_LOCK_FREE;
    server->source = options.source ? source_here(arena, options.source, error) : NULL;
    if (options.source && !server->source)
        return NULL;
    server->lasting =
        tn_context_create((tn_context_options){options.threads, .cache_bytes = CACHE_BYTES,
                                               .cache_results = CACHE_RESULTS, .confined = true});
    if (!server->lasting)
        tn_abandon(TN_ERROR_LIMIT, "out of memory");
    tn_arena_defer(arena, destroy_context, server->lasting);
    server->token = new_token(arena, error);
    int listener;
    bool serving = server->token && listen_for(server, options, &listener, error) &&
                   tn_serve_http(arena, server, listener, error);
    return serving ? tn_format(arena, "http://127.0.0.1:%u/%s/", server->port, server->token)
                   : NULL;
}
