/* What the studio's files share: the server's state, and one exchange with the page.
 *
 * The page POSTs to /TOKEN/ROUTE. A body, either way, is one line of JSON and then any bytes. */
#pragma once

#include "base/context.h"
#include "base/guard.h"
#include "base/json.h"
#include "budget/verdict.h"
#include "options/request.h"

#define TN_MAX_UPLOAD_BYTES ((size_t)256 << 20)

typedef struct tn_exchange tn_exchange;

typedef struct tn_server {
    const char *token;
    const char *source; /* to open with; may be NULL */
    uint16_t port;
    tn_context *lasting; /* holds the threads and the cache, and is every exchange's parent */
    tn_lock cache_lock;  /* one build uses the cache at a time */
    tn_lock save_lock;   /* from comparing a file's version to replacing it */
    tn_lock lanes_lock;  /* guards `running`, and the lanes and stages of those in it */
    tn_exchange *running;
} tn_server;

struct tn_exchange {
    tn_server *server;
    tn_arena *arena; /* of a context of its own, which ends with the exchange */
    const json_t *asked;
    tn_bytes upload;
    json_t *answer; /* an object, which stands even if the route fails */
    tn_bytes download;

    const char *lane; /* NULL unless it is among the server's `running` */
    char stage[24];   /* that its build has reached */
    tn_exchange *next;
};

/* "" if the page sent no such text. */
static inline const char *tn_asked_text(const tn_exchange *exchange, const char *key) {
    const char *text = json_string_value(json_object_get(exchange->asked, key));
    return text ? text : "";
}

static inline bool tn_asked_for(const tn_exchange *exchange, const char *key) {
    return json_is_true(json_object_get(exchange->asked, key));
}

/* Takes the value's reference. */
static inline void tn_answer(tn_exchange *exchange, const char *key, json_t *value) {
    tn_json_put(&exchange->answer, key, value);
}

/* In http.c. Serves `listener`, which it takes, until the arena dies. */
bool tn_serve_http(tn_arena *arena, tn_server *server, int listener, tn_error *error);

/* In exchange.c. NULL if there is no memory for one. */
tn_exchange *tn_exchange_new(tn_server *server);
void tn_exchange_free(tn_exchange *exchange);

/* Runs the route. A failure is part of the reply, whose first line comes from malloc. */
char *tn_exchange_run(tn_exchange *exchange, const char *route, tn_bytes body);

/* Calls work(exchange) with the lock, and gives that back even if the work is abandoned. */
bool tn_run_locked(tn_lock *lock, tn_work *work, tn_exchange *exchange, tn_error *error);

/* In confine.c. Whether `path`, which need not exist, is the current folder or lies under it, with
 * links followed. Hidden files are refused too. */
bool tn_confine(tn_arena *arena, const char *path, tn_error *error);

/* In order.c. The page's source and flags as a request, with every path confined. Its unsaved
 * files stand in for those on the disk from now on. */
bool tn_read_order(tn_exchange *exchange, tn_request *request, tn_error *error);

/* The flags that the page may send, in groups, for it to make controls from. */
json_t *tn_flag_groups_json(void);

/* In verdict.c. Places are in the exported glTF's frame. */
json_t *tn_verdict_json(tn_arena *arena, const tn_verdict *verdict, tn_dvec3 origin);

/* In files.c. It differs once the file has been written, and is "" if there is none. */
json_t *tn_version_json(uint64_t stamp);

// clang-format off
#define TN_ROUTES(X)                                                                         \
    X(home)     /* folder.c: the shipped recipes, the folder's files, and the flags */       \
    X(read)     /* files.c: a recipe's or a drawing's text */                                \
    X(save)     /* files.c: a file, unless it has changed since the page saw it */           \
    X(vacancy)  /* files.c: a name that is free */                                           \
    X(copy)     /* files.c: a shipped recipe, to edit */                                     \
    X(poll)     /* exchange.c: the versions of files, and how far a build has come */        \
    X(cancel)   /* exchange.c: nothing, but it takes its lane */                             \
    X(geometry) /* build.c: a recipe's parameters, and its prop in plain colours */          \
    X(textures) /* build.c: the same with quick textures */                                  \
    X(build)    /* build.c: the finished prop and its verdict */                             \
    X(check)    /* build.c: a model as it is, and its verdict */                             \
    X(export)   /* build.c: the same build, to the disk */                                   \
    X(command)  /* order.c: the command line that does the same */                           \
    X(site)     /* site.c: the terrain and the curves that a recipe has read */
// clang-format on

#define TN_DECLARE_ROUTE(name) bool tn_##name##_route(tn_exchange *exchange, tn_error *error);
TN_ROUTES(TN_DECLARE_ROUTE)
