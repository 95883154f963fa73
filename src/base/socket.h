/* A TCP socket that only this machine can reach. */
#pragma once

#include "base/error.h"

/* Listens on 127.0.0.1. A port of 0 picks a free one, and is set to it. The caller owns the socket.
 */
bool tn_listen_on_loopback(uint16_t *port, int *listener, tn_error *error);
