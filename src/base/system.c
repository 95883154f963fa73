#include "base/system.h"

#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#ifdef __APPLE__
#define OPENER "open"
extern char **environ;
#else
#define OPENER "xdg-open"
#endif

uint32_t tn_core_count(void) {
#ifdef __linux__
    cpu_set_t allowed; /* a job scheduler or container may allow fewer than the machine has */
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return (uint32_t)CPU_COUNT(&allowed);
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (uint32_t)online : 1;
}

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double tn_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double tn_thread_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

const char *tn_temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

bool tn_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void tn_catch_stop_signals(void (*handler)(int)) {
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        struct sigaction action;
        if (sigaction(signals[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaction(signals[i], &(struct sigaction){.sa_handler = handler}, NULL);
    }
    signal(SIGXFSZ, SIG_IGN);
}

void tn_keep_freed_memory(void) {
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_TOP_PAD, 4 << 20);
#endif
}

void tn_return_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

bool tn_secret_bytes(void *bytes, size_t size) {
    return getentropy(bytes, size) == 0;
}

/* The opener may become the browser, so it gets none of our streams, and not our Ctrl-C. */
bool tn_open_in_browser(const char *address) {
    posix_spawn_file_actions_t streams;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&streams);
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        posix_spawn_file_actions_addopen(&streams, stream, "/dev/null", O_RDWR, 0);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *words[] = {OPENER, (char *)address, NULL};
    int cause = posix_spawnp(&(pid_t){0}, OPENER, &streams, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&streams);
    return cause == 0;
}

bool tn_change_folder(const char *folder) {
    return chdir(folder) == 0;
}
