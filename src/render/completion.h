/* A chart as Helm gets it. What the chart lacks is made up for in a mirror, and each such assumption is recorded. */
#pragma once

#include "files/mirror.h"
#include "render/render.h"
#include "render/template_error.h"

/* The template of each chart that stands in for a dependency. It shows in the output if the dependency is on. */
#define STAND_IN_TEMPLATE "templates/hooklint-stand-in.yaml"

typedef struct {
    Rendering *rendering;
    const Chart *chart;
    MirrorFiles files;
    bool reads_release;
    bool has_links;    /* to dependencies elsewhere on the disk */
    Strings dropped;   /* the dependencies that are not on the disk */
    Strings arguments; /* more options for Helm */
} Completion;

/* With all that is known to be needed before Helm runs. */
Completion completion_start(Rendering *rendering, const Chart *chart, int release);
const char *completion_text(const Completion *completion, const MirrorFile *file);
/* Does nothing if the text is the file's own. Returns whether it is not. */
bool completion_rewrite(Completion *completion, MirrorFile *file, const char *text);
void completion_add(Completion *completion, const char *path, const char *text);
bool is_template(const MirrorFile *file);
bool is_crd_file(const MirrorFile *file);
/* We cannot see the schemas and helpers inside a packed dependency. */
bool completion_has_archives(const Completion *completion);

/* dependencies.c: the chart's tree, in which each archive that supplies a dependency is a folder. */
const Tree *tree_with_dependencies(Arena *arena, const Chart *chart);
/* dependencies.c: links those that are on the disk, and drops the others. */
void complete_dependencies(Completion *completion);
/* capabilities.c: tells Helm which APIs the release serves. */
void complete_capabilities(Completion *completion, int release);
/* stand_ins.c: makes up for what the error says is missing. False if there is nothing more to try. */
bool complete_after_failure(Completion *completion, TemplateError error);
