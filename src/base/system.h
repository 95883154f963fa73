/* Small facts from the operating system. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* The cores that this process may use; at least 1. */
uint32_t tn_core_count(void);

/* Seconds since some fixed moment. Never runs backward. */
double tn_seconds(void);

/* The processor time that this thread has used. It costs a system call. */
double tn_thread_seconds(void);

/* A folder that can be written to. */
const char *tn_temporary_folder(void);

bool tn_is_terminal(FILE *stream);

/* For a program, not the library: sends Ctrl-C and the other requests to stop to `handler`, unless
 * they were being ignored, and makes a write past the size limit an error, not a death. */
void tn_catch_stop_signals(void (*handler)(int));

/* For a program, not the library: has the allocator keep up to 64 MB that one stage frees for the
 * next, which then takes fewer page faults. Call it before any thread starts. */
void tn_keep_freed_memory(void);

/* Gives the system back what the allocator is keeping, for a program that is about to idle. */
void tn_return_freed_memory(void);

/* Up to 256 bytes that nobody can guess. */
bool tn_secret_bytes(void *bytes, size_t size);

/* Asks the desktop to show a web address, and does not wait. False if it has no opener. */
bool tn_open_in_browser(const char *address);

/* For a program, not the library: sets the folder that relative paths start from. */
bool tn_change_folder(const char *folder);
