/* From the line of a template on to the helpers and the values that fill it in. */
#pragma once

#include "render/rendering.h"

typedef enum {
    HOP_CALL, /* the action that writes several lines, this one among them */
    HOP_HELPER,
    HOP_VALUE,
    HOP_UNREAD_VALUE, /* the template asks for another key, which values.yaml does not have */
} HopKind;

typedef struct {
    HopKind kind;
    Source *source;
    Range range;
    const char *name; /* of the helper, or the key */
    bool is_whole;    /* the value is all of the rendered scalar, or the number in it */
    bool is_given;    /* by the user, and not by the chart */
} Hop;

typedef struct {
    Vec(Hop) hops;
    const char *printed_key; /* the one value that the line prints, or NULL */
    bool is_unset;           /* that value is empty */
    bool is_undefined;       /* values.yaml does not even mention it */
    bool reads_variable;     /* a value that the user gives, and that a later step fills in */
} Trace;

/* Empty unless the node was rendered from a chart. */
Trace trace_node(Rendering *rendering, Node rendered, Origin origin);
