/* Copies stdin to stdout as a fast reader would: it asks the size, and maps it. A pipe will not do. */
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
    struct stat in;
    fstat(0, &in);
    return write(1, mmap(0, in.st_size, PROT_READ, MAP_PRIVATE, 0, 0), in.st_size) < 1;
}
