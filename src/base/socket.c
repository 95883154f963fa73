#include "base/socket.h"

#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

bool tn_listen_on_loopback(uint16_t *port, int *listener, tn_error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int handle = socket(AF_INET, SOCK_STREAM, 0);
    if (handle >= 0 && fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(handle, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(handle, (struct sockaddr *)&address, size) == 0 && listen(handle, SOMAXCONN) == 0 &&
        getsockname(handle, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        *listener = handle;
        return true;
    }
    int cause = errno;
    if (handle >= 0)
        close(handle);
    return tn_fail(error, TN_ERROR_IO, "cannot listen on port %u: %s", *port, strerror(cause));
}
