/* Preloaded into PostgreSQL, to put it on the drill's clock. DRILL_CLOCK names a file of the seconds that it is ahead.
 *
 * libfaketime will not do: it tells a signal handler the real time, and that is where PostgreSQL judges its time-outs.
 */

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static long ahead(void) {
    char text[32] = "";
    int before = errno;
    int file = open(getenv("DRILL_CLOCK"), O_RDONLY);
    if (read(file, text, sizeof text - 1) <= 0)
        abort();
    close(file);
    errno = before;
    return atol(text);
}

int gettimeofday(struct timeval *now, void *zone) {
    struct timespec real;
    clock_gettime(CLOCK_REALTIME, &real);
    now->tv_sec = real.tv_sec + ahead();
    now->tv_usec = real.tv_nsec / 1000;
    return 0;
}

time_t time(time_t *seconds) {
    struct timeval now;
    gettimeofday(&now, NULL);
    if (seconds)
        *seconds = now.tv_sec;
    return now.tv_sec;
}
