/* What helm and kustomize print: as an error, and as output. The part before the first `%%` also serves as a template.
 */
#include "fuzz.h"

#include "base/duration.h"
#include "render/messages.h"
#include "render/provenance.h"
#include "render/redact.h"
#include "render/template_lines.h"

static void require_matches_inside(Arena *arena, Str written, Str rendered)
{
    Template template = template_read(arena, source_from_text(arena, "template.yaml", written)->text, true);
    Lines lines = lines_read(arena, source_from_text(arena, "output", rendered)->text);
    for (size_t i = 0; i < lines.count; i++) {
        const Line *line = template_match(arena, &template, &lines, i).line;
        REQUIRE(!line || (line >= template.lines.items && line < template.lines.items + template.lines.count));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const sections[] = {"helm", "template", "schema", "kustomize"};
    Arena arena = {0};
    Str text = source_from_text(&arena, "output", fuzz_text(data, size))->text;
    const char *mark = str_find(text, "%%");
    size_t length = mark ? (size_t)(mark - text.data) : 0;
    Str template = str_slice(text, 0, length), rest = str_slice(text, mark ? length + 2 : 0, text.length);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        REQUIRE(message_quote(&arena, sections[i], rest.data).cause);
    message_written_parts(&arena, rest.data, &template, 1);
    REQUIRE(message_name_length(rest.data) <= rest.length);

    const Source *masked = redact_output(&arena, rest);
    REQUIRE(!masked || masked->text.length <= rest.length);
    provenance_as_comments(&arena, rest);
    require_matches_inside(&arena, template, rest);
    duration_parse(str_copy(&arena, template), &(int64_t){0});
    arena_free(&arena);
    return 0;
}
