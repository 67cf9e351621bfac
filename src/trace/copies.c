#include "trace/copies.h"

#include <errno.h>
#include <sys/socket.h>

typedef union {
    struct cmsghdr header;
    char room[CMSG_SPACE(sizeof((CopyMessage *)NULL)->fds)];
} Rights;

gboolean copy_message_send(int socket, const CopyMessage *message)
{
    gsize size = message->n_fds * sizeof(int);
    Rights rights = {.room = ""};
    struct msghdr parcel = {.msg_iov = &(struct iovec){(gpointer)message, sizeof *message},
                            .msg_iovlen = 1,
                            .msg_control = &rights,
                            .msg_controllen = CMSG_SPACE(size)};

    rights.header = (struct cmsghdr){
        .cmsg_len = CMSG_LEN(size), .cmsg_level = SOL_SOCKET, .cmsg_type = SCM_RIGHTS};
    memcpy(CMSG_DATA(&rights.header), message->fds, size);
    return sendmsg(socket, &parcel, MSG_NOSIGNAL | MSG_DONTWAIT) > 0;
}

gboolean copy_message_receive(int socket, CopyMessage *message, gboolean waits)
{
    Rights rights = {.room = ""};
    struct msghdr parcel = {.msg_iov = &(struct iovec){message, sizeof *message},
                            .msg_iovlen = 1,
                            .msg_control = &rights,
                            .msg_controllen = sizeof rights};
    gssize size = 0;

    do
        size = recvmsg(socket, &parcel, MSG_CMSG_CLOEXEC | (waits ? 0 : MSG_DONTWAIT));
    while (size < 0 && errno == EINTR);
    if (size != sizeof *message || parcel.msg_flags & MSG_CTRUNC || !CMSG_FIRSTHDR(&parcel))
        return FALSE;
    memcpy(message->fds, CMSG_DATA(&rights.header), sizeof message->fds);
    return TRUE;
}
