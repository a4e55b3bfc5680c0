/* What helm or kustomize printed, and the way back from a place in it to the file that the user edits. */
#pragma once

#include "base/map.h"
#include "files/tree.h"
#include "render/chart_store.h"

typedef struct {
    Source *source;
    Range range;
    Range line; /* the line that holds the range */
    bool is_guess;
    bool is_shared; /* it sets the field in every object */
    Node rest;      /* where a replacement sets only a part of the value: what it is set in */
    Node part;      /* and the index of that part */
    Range block;    /* of a template: the text whose actions may have written it */
    bool is_above;  /* its own line is not in the template, and this is the key that it stands under */
} Origin;

typedef struct Rendering {
    Arena *arena;
    const Tree *tree;
    const char *folder;
    const char *main_file; /* Chart.yaml or the kustomization: where a place lands that has no better origin */
    Strings inputs;        /* every file that the output depends on */
    Source *output;        /* NULL if it could not be rendered */
    Stream stream;
    ParseOptions parse;
    bool is_cached; /* asking again would start no renderer */
    bool did_fail;  /* Helm refused its own output, which is kept to show where it is broken */
    /* The output as the cache holds it, with the same offsets. Origins are sought from it, so that they are the same
     * whether or not a render came from the cache. */
    Source *traced;
    Origin (*locate)(struct Rendering *rendering, const Document *document, Range range);
    const void *layers;         /* of a kustomization */
    const struct HelmRun *helm; /* NULL unless it is a chart */
    Map files;
    const Map *derived; /* by path, the inputs that are a DerivedFile; may be NULL */
    Map linked;         /* from where Helm sees a file of a dependency, to where it is */

    Map indexes; /* what `locate` works out once */

    Strings assumptions; /* what we made up so that it renders */
    bool lacks_parts;    /* a dependency or a remote resource is left out */
    bool has_stand_ins;  /* for values or helpers, so any text of the output may be our doing */

    Node release;      /* the name of what deploys this chart; it has no source if nothing does */
    bool is_foreign;   /* the chart is not part of the repository */
    bool lacks_values; /* the release has some that we cannot read */

    ChartRequests missing_charts; /* what `helm pull` could supply */

    const char *obstacle; /* why it was not rendered, or NULL */
    const char *remedy;
    const char *notice;
    /* A defect of the sources that stops the renderer: */
    const char *fault;
    Node fault_at;
    Node fault_meant; /* the key or the helper that it may have meant */
    bool fault_is_certain;
    Strings broken_files; /* inputs that do not parse */
} Rendering;

Origin rendering_origin(Rendering *rendering, Range range);
/* The index of the rendered document that holds an offset. */
size_t rendering_document_at(const Rendering *rendering, uint32_t offset);
/* An input, read once. One that cannot be read comes back empty. */
Source *rendering_file(Rendering *rendering, const char *path);
const Stream *rendering_parsed_file(Rendering *rendering, const char *path);
/* Its first document, or an absent node. */
Node rendering_file_root(Rendering *rendering, const char *path);
/* A text in which absolute paths count from the working directory. */
const char *rendering_shorten_paths(Rendering *rendering, const char *text);
/* Zeroed memory in `indexes`, the same for the same name and subject. */
void *rendering_index(Rendering *rendering, const char *name, const void *subject, size_t size);
Origin origin_at(Source *source, Range range, bool is_guess);
/* The line around an offset, without its indentation and its line end. A very long one is cut short. */
Range line_around(const Source *source, uint32_t offset);
