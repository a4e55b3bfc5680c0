#include "lint/cause.h"

#include "kube/names.h"

Cause cause_here(const char *detail)
{
    return (Cause){NULL, "", "", detail, CERTAINTY_STATED};
}

Cause cause_in(const Object *object, const char *detail)
{
    return (Cause){object->kind_name, object->namespace, object->name, detail, CERTAINTY_STATED};
}

Cause cause_of_link(const Link *link)
{
    const KindInfo *kind = kind_info(link->kind);
    return (Cause){kind->name, kind->namespaced ? link->namespace : "", link->name, "", link->certainty};
}

Cause cause_resting_on(Cause cause, Certainty certainty)
{
    cause.certainty = MAX(cause.certainty, certainty);
    return cause;
}

const char *release_in_name(const char *kind_name, const char *name)
{
    for (const char *dot = name; kind_named(kind_name) == KIND_CSV && (dot = strchr(dot, '.')); dot++)
        if (is_digit(dot[1 + (dot[1] == 'v')]))
            return dot + 1 + (dot[1] == 'v');
    return "";
}

const char *lasting_text(Arena *arena, const char *text, const char *release)
{
    return without_generated_hash(arena, *release ? replace_all(arena, text, release, "") : text);
}
