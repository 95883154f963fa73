/* A spatial index of some of an anatomy's shells. */
#pragma once

#include "audit/tally.h"

typedef struct tn_hosts {
    const tn_anatomy *anatomy;
    tn_indices shells;
    tn_bvh tree; /* whose items are places in `shells` */
} tn_hosts;

tn_hosts tn_index_hosts(const tn_tally *tally, tn_indices shells);

/* Each leaves out the shell `guest`, which may be TN_NONE. */
double tn_distance_to_hosts(const tn_hosts *hosts, uint32_t guest, tn_dvec3 point);
bool tn_hosts_hold(const tn_hosts *hosts, uint32_t guest, tn_dvec3 point);
