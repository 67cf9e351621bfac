/* A guard against LLVM's own debugging aids, not against hostile code. */
#include "worker/pipeline/screen.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define LOAD(member, skip)                                                                         \
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, member) + (skip))
#define ALLOW BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)
#define DENY BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | EACCES)
#define DENY_CALL(call) BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, call, 0, 1), DENY

void screen_confine_worker(void)
{
    /* The C library opens every file with openat(). */
    static struct sock_filter rules[] = {
        LOAD(nr, 0),
        DENY_CALL(SYS_execve),
        DENY_CALL(SYS_execveat),
        DENY_CALL(SYS_mkdirat),
#ifdef SYS_mkdir
        DENY_CALL(SYS_mkdir),
#endif
        BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_openat, 1, 0),
        ALLOW,
        LOAD(args[2], G_BYTE_ORDER == G_BIG_ENDIAN ? 4 : 0),
        BPF_JUMP(BPF_JMP | BPF_JSET | BPF_K, O_WRONLY | O_RDWR | O_CREAT | O_TRUNC, 0, 1),
        DENY,
        ALLOW,
    };

    prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
    /* Without the flag, older kernels also turn off some of the processor's speculation. */
    syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
            &(struct sock_fprog){G_N_ELEMENTS(rules), rules});
}
