#include "render/left_out.h"

#include "base/path.h"
#include "kube/conventions.h"
#include "render/chart_index.h"
#include "render/chart_values.h"
#include "render/origin.h"

/* 2 if the template spells out the end of the name, 1 if an action writes all of it, else 0. */
static int fit_of_name(Source *source, const char *object, const char *name)
{
    const char *last = strrchr(name, '-'), *written = strstr(object, "\n  name: ");
    if (str_find_line_end(source->text, last ? last : name))
        return 2;
    return written && str_find_line_end((Str){written + 1, strcspn(written + 1, "\n")}, "}}") &&
           !name_means(path_name(source->path), MEANS_OTHER_SERVER);
}

/* The first that reads a value which is off, else the innermost, as a guess. */
static Origin condition_around(Rendering *rendering, Source *source, const char *at)
{
    uint32_t offset = (uint32_t)(at - source->text.data);
    Origin innermost = {0};
    for_each (const Read, read, chart_reads_of(rendering, source)->reads) {
        if (!read_governs(read, offset))
            continue;
        ChartValue value = read->key ? chart_value(rendering, chart_key_from_top(rendering, source->path, read->key))
                                     : (ChartValue){.setting = ""};
        if (value.setting ? equal(value.setting, "false") : !node_is_set(value.node) || node_is_false(value.node))
            return origin_at(source, read->action, false);
        innermost = origin_at(source, read->action, true);
    }
    return innermost;
}

typedef struct {
    Source *source;
    const char *at;
} Sighting;

typedef struct {
    bool is_searched;
    Vec(Sighting) list;
} Sightings;

/* A field counts in a template that wrote an object of its kind, and a kind in one that wrote none. */
static const char *find_unwritten(Rendering *rendering, Source *source, const char *path, Lack lack)
{
    if (lack.kind_name) {
        const char *object = str_find(source->text, format(rendering->arena, "kind: %s", lack.kind_name));
        const char *at = object ? strstr(object, lack.text) : NULL;
        return at && chart_template_wrote(rendering, path, lack.kind_name) ? at : NULL;
    }
    const char *at = str_find_line_end(source->text, format(rendering->arena, "\n%s", lack.text));
    return at && !chart_template_wrote(rendering, path, lack.text + strlen("kind: ")) ? at + 1 : NULL;
}

/* Many findings lack the same thing, and the templates are searched for it once. */
static const Sightings *sightings_of(Rendering *rendering, Lack lack)
{
    const char *name = format(rendering->arena, "unwritten %s/%s", lack.kind_name ? lack.kind_name : "", lack.text);
    Sightings *sightings = rendering_index(rendering, name, NULL, sizeof *sightings);
    Strings templates = sightings->is_searched ? (Strings){0} : chart_templates(rendering);
    for_each_ptr (const char, path, templates) {
        Source *source = rendering_file(rendering, path);
        const char *at = find_unwritten(rendering, source, path, lack);
        if (at)
            vec_push(rendering->arena, sightings->list, (Sighting){source, at});
    }
    sightings->is_searched = true;
    return sightings;
}

/* In the one template that has the field. */
static Origin find_field_switched_off(Rendering *rendering, Lack lack)
{
    const Sightings *sightings = sightings_of(rendering, lack);
    if (sightings->list.count != 1)
        return (Origin){0};
    Origin found = condition_around(rendering, sightings->list.items->source, sightings->list.items->at);
    return found.is_guess ? (Origin){0} : found;
}

Origin find_switched_off(Rendering *rendering, Lack lack)
{
    if (lack.kind_name)
        return find_field_switched_off(rendering, lack);
    if (!starts_with(lack.text, "kind: "))
        return (Origin){0};
    Origin found = {0};
    int best_fit = 0;
    const Sightings *sightings = sightings_of(rendering, lack);
    for_each (const Sighting, seen, sightings->list) {
        /* A Certificate is sought by the name of its Secret. */
        int fit = equal(lack.text, "kind: Certificate") ? 1 : fit_of_name(seen->source, seen->at, lack.name);
        if (fit >= best_fit)
            found = fit > best_fit ? condition_around(rendering, seen->source, seen->at) : (Origin){0};
        best_fit = MAX(best_fit, fit);
    }
    return found;
}
