#include "diagnose/field_path.h"

#include <strings.h>

static Str peek(const char *path)
{
    path += strspn(path, ".[]");
    return (Str){path, strcspn(path, ".[]")};
}

static Str next(Str step)
{
    return peek(step.data + step.length);
}

static bool is_position(Str step)
{
    return step.length && is_digit(*step.data) && step.data[step.length] == ']';
}

/* Decoding errors use Go's names for some keys. */
static bool is_same_key(Str a, Str b)
{
    return a.length == b.length && strncasecmp(a.data, b.data, a.length) == 0;
}

static Str last_key(const char *path)
{
    Str last = {"", 0};
    for (Str step = peek(path); step.length; step = next(step))
        last = is_position(step) ? last : step;
    return last;
}

FieldFit field_fit(const char *refused, const char *written)
{
    Str a = peek(refused), b = peek(written);
    for (size_t depth = 0; a.length && b.length; depth++) {
        bool is_same = is_same_key(a, b), a_is_position = is_position(a), b_is_position = is_position(b);
        if (!is_same && a_is_position && b_is_position)
            return FIELD_OTHER;
        bool is_beside = depth >= 2 && !next(b).length;
        if (!is_same && !a_is_position && !b_is_position)
            return is_beside || is_same_key(last_key(refused), last_key(written)) ? FIELD_NEAR : FIELD_OTHER;
        a = is_same || a_is_position ? next(a) : a;
        b = is_same || b_is_position ? next(b) : b;
    }
    a = is_position(a) ? next(a) : a;
    b = is_position(b) ? next(b) : b;
    return a.length || b.length ? FIELD_NEAR : FIELD_SAME;
}
