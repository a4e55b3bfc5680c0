/* What a template reads. The first two lines also serve as a dependency's version and its range. */
#include "fuzz.h"

#include "render/template_reads.h"
#include "render/version_range.h"

static bool lies_in(const Source *source, Range range)
{
    return range.start <= range.end && range.end <= source->text.length;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Source *source = source_from_text(&arena, "template.yaml", fuzz_text(data, size));
    TemplateReads found = template_reads(&arena, source);
    for_each (const Read, read, found.reads)
        REQUIRE(!read->key != !read->called && lies_in(source, read->action) && lies_in(source, read->governed));
    for_each (const Definition, definition, found.definitions)
        REQUIRE(lies_in(source, definition->head) && lies_in(source, definition->body));
    for_each (const Range, literal, found.literals)
        REQUIRE(lies_in(source, *literal));

    Str rest = source->text, first = {"", 0}, second = {"", 0};
    str_next_line(&rest, &first);
    str_next_line(&rest, &second);
    const char *version = str_copy(&arena, first);
    version_is_in_range(version, str_copy(&arena, second));
    REQUIRE(!*version || version_is_in_range(version, version));
    arena_free(&arena);
    return 0;
}
