#include "render/left_out.h"

#include "render/chart_index.h"
#include "render/origin.h"

/* Whether the template spells out the end of the name. */
static bool ends_name(Rendering *rendering, Source *source, const char *name)
{
    const char *last = strrchr(name, '-');
    return str_find(source->text, format(rendering->arena, "%s\n", last ? last : name)) != NULL;
}

static Origin condition_around(Rendering *rendering, Source *source, const char *at)
{
    uint32_t offset = (uint32_t)(at - source->text.data);
    for_each (const Read, read, chart_reads_of(rendering, source)->reads)
        if (read_is_condition(read) && read->governed.start <= offset && offset < read->governed.end)
            return origin_at(source, read->action, false);
    return (Origin){0};
}

Origin find_switched_off(Rendering *rendering, Lack lack)
{
    if (lack.kind_name || !starts_with(lack.text, "kind: "))
        return (Origin){0};
    Origin found = {0};
    size_t count = 0;
    Strings silent = chart_silent_templates(rendering);
    for_each_ptr (const char, path, silent) {
        Source *source = rendering_file(rendering, path);
        const char *at = str_find(source->text, format(rendering->arena, "\n%s\n", lack.text));
        /* A chart seldom has a second Certificate, and often a second Service. */
        if (at && (equal(lack.text, "kind: Certificate") || ends_name(rendering, source, lack.name))) {
            found = condition_around(rendering, source, at + 1);
            count++;
        }
    }
    return count == 1 ? found : (Origin){0};
}
