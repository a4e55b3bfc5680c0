#include "base/date.h"

bool date_parse(const char *text, int64_t *moment)
{
    struct tm parts = {0};
    const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, "%Y-%m-%d", &parts) : NULL;
    if (rest && *rest) {
        rest = strptime(rest, "T%H:%M:%S", &parts);
        if (rest && *rest == '.')
            rest += 1 + strspn(rest + 1, "0123456789");
        rest = rest ? strptime(rest, "%z", &parts) : NULL;
    }
    if (!rest || *rest)
        return false;
    int day = parts.tm_mday;
    long offset = parts.tm_gmtoff;
    *moment = timegm(&parts) - offset;
    return parts.tm_mday == day; /* timegm turns 30 February into March */
}

const char *date_format(Arena *arena, int64_t moment)
{
    time_t seconds = (time_t)moment;
    struct tm parts = {0};
    gmtime_r(&seconds, &parts);
    return format(arena, "%04d-%02d-%02d", parts.tm_year + 1900, parts.tm_mon + 1, parts.tm_mday);
}

int64_t clock_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}
