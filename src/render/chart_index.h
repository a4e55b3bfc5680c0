/* What the templates of a rendered chart read, across its files. Each file is scanned once, when it is first needed. */
#pragma once

#include "render/rendering.h"
#include "render/template_reads.h"

typedef struct {
    Read *items;
    size_t count;
} Reads;

/* The templates that are on the disk, those of unpacked dependencies too. */
Strings chart_templates(Rendering *rendering);
const TemplateReads *chart_reads_of(Rendering *rendering, Source *source);
/* Those whose action overlaps the range. */
Reads chart_reads_in(Rendering *rendering, Source *source, Range range);
/* What a read in `source` calls, or NULL. */
const Definition *chart_definition(Rendering *rendering, Source *source, const Read *read);
/* Whether a template reads the key, or one below it. */
bool chart_reads_key(Rendering *rendering, const char *key);
/* The helper that nothing calls and that one which is not defined may stand for, or an absent node. */
Node chart_helper_meant(Rendering *rendering, const char *name);
