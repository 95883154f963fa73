/* Which textures to bake. */
#pragma once

typedef enum tn_maps {
    TN_MAP_COLOR = 1, /* and emission, where a material has any */
    TN_MAP_NORMAL = 2,
    TN_MAP_ORM = 4,
    TN_MAP_ALL = 7
} tn_maps;
