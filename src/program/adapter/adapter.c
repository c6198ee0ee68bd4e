/* Makes a C or C++ solver that answers one query fit for `pots test --batch`.
 *
 *     c++ -O2 solver.cpp adapter.c -o solver && pots test --batch ./solver
 *
 * It forks for each line of stdin, and the child goes on to be the solver.
 * Generated; to make it again:  pots generate adapter --language c -o adapter.c
 */
#ifdef _WIN32
#error "This adapter needs fork, which Windows lacks. Use WSL, or test without it and without --batch."
#endif

#define _POSIX_C_SOURCE 200809L
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

/* Nothing here calls read, write, close or dup, since solvers define those names themselves. And
 * there is no static array, which could soak up an overflow of the solver's. */

static void require(int holds, const char *complaint) {
    if (holds) return;
    fprintf(stderr, "adapter error: %s\n", complaint);
    _exit(1);
}

/* Stdin stays a file, since a fast reader may ask for its size or map it. */
static void put_on_stdin(const char *line, int file) {
    ssize_t length = (ssize_t)strlen(line);
    require(pwrite(file, line, (size_t)length, 0) == length && ftruncate(file, length) == 0 &&
                lseek(file, 0, SEEK_SET) == 0 && dup2(file, STDIN_FILENO) == STDIN_FILENO,
            "cannot write a temporary file");
}

/* Waits for the solver. Unless it exits with status 0, we end as it did. */
static void wait_for(pid_t solver) {
    int status = 0;
    require(waitpid(solver, &status, 0) == solver, "cannot wait for the solver");
    if (WIFSIGNALED(status)) {
        raise(WTERMSIG(status));
        _exit(128 + WTERMSIG(status));
    }
    if (WEXITSTATUS(status) != 0) _exit(WEXITSTATUS(status));
}

/* Only a file can be read back, and `pots test` gives one. With anything else this is -1, where
 * every pread fails. */
static off_t output_size(void) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) ? output.st_size : -1;
}

/* An output that is blank, or begins like an operation, would blend into its neighbours. */
static int would_blend(off_t output_offset) {
    char text[256] = "";
    if (pread(STDOUT_FILENO, text, sizeof text - 1, output_offset) < 0) return 0;
    char first = text[strspn(text, " \t\n\v\f\r")];
    return first == '\0' || first == 'F' || first == 'P' || first == 'D';
}

static void end_with_newline(void) {
    char last = '\0', newline = '\n';
    struct iovec text = {&newline, 1};
    off_t size = output_size();
    if (size == 0 || (pread(STDOUT_FILENO, &last, 1, size - 1) == 1 && last == newline)) return;
    lseek(STDOUT_FILENO, 0, SEEK_END);
    require(writev(STDOUT_FILENO, &text, 1) == 1, "cannot write to stdout");
}

/* The priority puts this before the solver's static constructors, so each child runs those too. */
__attribute__((constructor(101))) static void fork_for_each_line(void) {
    FILE *queries = fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), "r");
    FILE *scratch = tmpfile();
    char line[256];
    long lines = 0;
    int has_blended = 0;
    require(queries && scratch, "cannot open stdin, or a temporary file");
    /* With a buffer, each child would move our place in the input as it exits. */
    setvbuf(queries, NULL, _IONBF, 0);

    while (fgets(line, sizeof line, queries)) {
        require(strlen(line) < sizeof line - 1, "a line is too long to be a query");
        put_on_stdin(line, fileno(scratch));
        off_t output_offset = output_size();
        pid_t solver = fork();
        require(solver >= 0, "cannot fork");
        if (solver == 0) return;
        wait_for(solver);
        end_with_newline();
        lines++;
        has_blended |= would_blend(output_offset);
        require(lines == 1 || !has_blended, "an output does not begin with an answer");
    }
    _exit(0);
}
