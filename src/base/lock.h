/* A mutual-exclusion lock. Do not allocate from an arena while holding one: see guard.h. */
#pragma once

#include <pthread.h>

typedef pthread_mutex_t tn_lock;
#define TN_LOCK_FREE ((tn_lock)PTHREAD_MUTEX_INITIALIZER)

static inline void tn_lock_take(tn_lock *lock) {
    pthread_mutex_lock(lock);
}

static inline void tn_lock_give(tn_lock *lock) {
    pthread_mutex_unlock(lock);
}

typedef pthread_once_t tn_once;
#define TN_NOT_YET PTHREAD_ONCE_INIT

/* Calls `action` the first time, and makes other threads wait until it has returned. */
static inline void tn_run_once(tn_once *once, void (*action)(void)) {
    pthread_once(once, action);
}
