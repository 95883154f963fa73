/* The engine whose layout of LODs and colliders an export follows. */
#pragma once

typedef enum tn_target {
    TN_TARGET_GENERIC,
    TN_TARGET_UNITY,
    TN_TARGET_GODOT,
    TN_TARGET_UNREAL
} tn_target;
