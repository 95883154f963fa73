/* The report of a command that only writes files. */
#pragma once

#include "base/output.h"
#include "cli/cli.h"

/* Lists them as text or as JSON. Returns true. */
bool tn_report_written(const tn_invocation *call, tn_outputs files);
