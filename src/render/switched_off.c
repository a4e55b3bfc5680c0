#include "render/left_out.h"

#include "render/chart_index.h"
#include "render/chart_values.h"
#include "render/origin.h"

/* Whether the template spells out the end of the name. */
static bool ends_name(Rendering *rendering, Source *source, const char *name)
{
    const char *last = strrchr(name, '-');
    return str_find(source->text, format(rendering->arena, "%s\n", last ? last : name)) != NULL;
}

/* The first that reads a value which is off, else the outermost. */
static Origin condition_around(Rendering *rendering, Source *source, const char *at)
{
    uint32_t offset = (uint32_t)(at - source->text.data);
    Origin outermost = {0};
    for_each (const Read, read, chart_reads_of(rendering, source)->reads) {
        if (!read_governs(read, offset))
            continue;
        ChartValue value = read->key ? chart_value(rendering, chart_key_from_top(rendering, source->path, read->key))
                                     : (ChartValue){.setting = ""};
        if (value.setting ? equal(value.setting, "false") : !node_is_set(value.node) || node_is_false(value.node))
            return origin_at(source, read->action, false);
        outermost = outermost.source ? outermost : origin_at(source, read->action, false);
    }
    return outermost;
}

Origin find_switched_off(Rendering *rendering, Lack lack)
{
    if (lack.kind_name || !starts_with(lack.text, "kind: "))
        return (Origin){0};
    Origin found = {0};
    size_t count = 0;
    Strings templates = chart_templates(rendering);
    for_each_ptr (const char, path, templates) {
        Source *source = rendering_file(rendering, path);
        const char *at = str_find(source->text, format(rendering->arena, "\n%s\n", lack.text));
        /* A chart seldom has a second Certificate, and often a second Service. */
        if (at && !chart_template_wrote(rendering, path, lack.text + strlen("kind: ")) &&
            (equal(lack.text, "kind: Certificate") || ends_name(rendering, source, lack.name))) {
            found = condition_around(rendering, source, at + 1);
            count++;
        }
    }
    return count == 1 ? found : (Origin){0};
}
