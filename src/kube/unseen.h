/* Objects that a bundle may have though we cannot see them: a document that does not parse, or a name with a variable.
 * Each excuses only a missing target that it could be. */
#pragma once

#include "base/map.h"
#include "kube/object.h"
#include "kube/selector.h"

/* A namespace or a name is "" if it may be any, and may hold variables. */
typedef struct {
    KindSet kinds;
    const char *namespace, *name;
} Unseen;

#define EVERY_KIND (~(KindSet)0)

typedef Vec(Unseen) UnseenList;

/* A zeroed one is empty. */
typedef struct {
    KindSet open_kinds;  /* any object of these kinds may exist, as in a dump that has none of them */
    const Map *unopened; /* the set of namespaces with a release that we cannot see into; "" for any. May be NULL */
    Map by_name;
    UnseenList by_kind[KIND_COUNT];
    UnseenList unnamed[KIND_COUNT];
} UnseenIndex;

void unseen_add(Arena *arena, UnseenIndex *index, Unseen unseen);
/* YES if the kind is open, or something unseen has exactly this name; MAYBE if something could have it. "" asks for any
 * namespace or name. */
Answer unseen_could_be(const UnseenIndex *index, Kind kind, const char *namespace, const char *name);
