#include "base/date.h"

static bool take_two_digits(const char **text, int *number)
{
    if (!is_digit((*text)[0]) || !is_digit((*text)[1]))
        return false;
    *number = ((*text)[0] - '0') * 10 + ((*text)[1] - '0');
    *text += 2;
    return true;
}

/* Z, +hh, +hhmm or +hh:mm. strptime's %z is not standard, and each C library reads it in its own way. */
static bool parse_zone(const char *text, int *offset_seconds)
{
    text += strspn(text, " ");
    const char *rest = text + 1;
    int hours = 0, minutes = 0;
    if ((*text != '+' && *text != '-') || !take_two_digits(&rest, &hours))
        return equal(text, "Z");
    rest += rest[0] == ':' && rest[1];
    take_two_digits(&rest, &minutes);
    *offset_seconds = (*text == '-' ? -60 : 60) * (hours * 60 + minutes);
    return !*rest && minutes < 60;
}

bool date_parse(const char *text, int64_t *moment)
{
    struct tm parts = {0};
    bool has_time = contains(text, "T");
    const char *layout = has_time ? "%Y-%m-%dT%H:%M:%S" : "%Y-%m-%d";
    const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, layout, &parts) : NULL;
    if (rest && has_time && *rest == '.')
        rest += 1 + strspn(rest + 1, "0123456789");
    int day = parts.tm_mday, offset = 0;
    if (!rest || !(has_time ? parse_zone(rest, &offset) : !*rest))
        return false;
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
