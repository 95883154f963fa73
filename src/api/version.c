#include "tenon/tenon.h"

const char *tn_version(void) {
    return TN_VERSION;
}
