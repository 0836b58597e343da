/* Preloaded into a process, makes its disk misbehave while a file of that name is in $DISK_FAULTS:
   "slow" holds every sync, "failing" fails it, and "full" lets no file grow. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves a file NAME.met, so that the test knows that the fault was run into. */
static int meets(const char *name) {
    char path[4096];
    int kept = errno, found;
    snprintf(path, sizeof path, "%s/%s", getenv("DISK_FAULTS"), name);
    if ((found = access(path, F_OK) == 0)) {
        snprintf(path, sizeof path, "%s/%s.met", getenv("DISK_FAULTS"), name);
        close(open(path, O_CREAT | O_WRONLY, 0666));
    }
    errno = kept;
    return found;
}

static int sync_with(const char *function, int fd) {
    while (meets("slow")) usleep(2000);
    if (meets("failing")) return errno = EIO, -1;
    return ((int (*)(int))dlsym(RTLD_NEXT, function))(fd);
}

int fsync(int fd) { return sync_with("fsync", fd); }
int fdatasync(int fd) { return sync_with("fdatasync", fd); }

ssize_t pwrite64(int fd, const void *data, size_t size, off64_t at) {
    static ssize_t (*real)(int, const void *, size_t, off64_t);
    struct stat file;
    if (!real) real = dlsym(RTLD_NEXT, "pwrite64");
    if (!fstat(fd, &file) && at + (off64_t)size > file.st_size && meets("full"))
        return errno = ENOSPC, -1;
    return real(fd, data, size, at);
}

ssize_t pwrite(int fd, const void *data, size_t size, off_t at) {
    return pwrite64(fd, data, size, at);
}
