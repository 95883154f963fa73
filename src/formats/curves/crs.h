/* The units of projected coordinate reference systems. */
#pragma once

typedef enum tn_grid_kind {
    TN_GRID_METRES,
    TN_GRID_FEET,
    TN_GRID_US_FEET,
    TN_GRID_WEB_MERCATOR, /* whose metres are true only on the equator */
    TN_GRID_UNKNOWN
} tn_grid_kind;

/* For an EPSG or Esri code. */
tn_grid_kind tn_grid_kind_of(int code);
