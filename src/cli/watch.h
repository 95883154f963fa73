/* --watch: a job that is done again whenever a file that it read changes. */
#pragma once

#include "cli/cli.h"

/* A turn reruns only the steps whose inputs have changed, and its errors are only reported. It
 * returns, with false, only if the first turn shows that the command line is wrong. */
bool tn_watch(const tn_invocation *call, bool (*job)(tn_invocation *call, tn_error *error),
              tn_error *error);
