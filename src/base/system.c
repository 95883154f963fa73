#include "base/system.h"

#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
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

bool tn_change_folder(const char *folder) {
    return chdir(folder) == 0;
}
