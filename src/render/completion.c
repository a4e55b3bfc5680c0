#include "render/completion.h"

#include "base/path.h"
#include "files/names.h"

Completion completion_start(Rendering *rendering, const Chart *chart, int release)
{
    Completion completion = {.rendering = rendering, .chart = chart, .reads_release = chart_reads_release(chart)};
    for_each_ptr (const char, path, chart->files)
        vec_push(rendering->arena, completion.files, (MirrorFile){path_below(path, chart->path), path, NULL});
    complete_dependencies(&completion);
    if (completion.reads_release)
        complete_capabilities(&completion, release);
    return completion;
}

const char *completion_text(const Completion *completion, const MirrorFile *file)
{
    return file->text ? file->text : rendering_file(completion->rendering, file->original)->text.data;
}

bool completion_rewrite(Completion *completion, MirrorFile *file, const char *text)
{
    if (equal(text, completion_text(completion, file)))
        return false;
    file->text = text;
    return true;
}

void completion_add(Completion *completion, const char *path, const char *text)
{
    vec_push(completion->rendering->arena, completion->files, (MirrorFile){path, NULL, text});
}

bool is_template(const MirrorFile *file)
{
    return starts_with(file->path, "templates/") ||
           (starts_with(file->path, "charts/") && contains(file->path, "/templates/"));
}

bool is_crd_file(const MirrorFile *file)
{
    return starts_with(file->path, "crds/") || (starts_with(file->path, "charts/") && contains(file->path, "/crds/"));
}

bool completion_has_archives(const Completion *completion)
{
    for_each (const MirrorFile, file, completion->files)
        if (is_archive_name(file->path))
            return true;
    return false;
}
