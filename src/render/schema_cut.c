#include "render/schema_cut.h"

#include "syntax/yaml_skip.h"
#include "syntax/yaml_split.h"

#define MARK_KEY "hooklint-schema"
#define MARK MARK_KEY ": "

/* Below this, a mirror costs more than it saves. */
enum { FEWEST_BYTES_CUT = 16 << 10 };

typedef struct {
    Vec(Str) blocks;
    size_t bytes;
} Schemas;

static void cut_file(Arena *arena, const Source *source, MirrorFile *file, Schemas *schemas)
{
    Buffer out = buffer_new(arena);
    const char *copied = source->text.data;
    size_t indent, declined_indent = SIZE_MAX; /* trying again inside a declined block would be quadratic */
    for (Str rest = source->text, line; str_next_line(&rest, &line);) {
        if (!yaml_is_schema_key(line, &indent) || indent > declined_indent)
            continue;
        Str block = str_slice(rest, 0, yaml_skip_block(rest, indent));
        declined_indent = block.length ? SIZE_MAX : indent;
        rest = str_slice(rest, block.length, rest.length);
        if (str_indent(block) <= indent || str_find(block, "{{"))
            continue;
        put_str(&out, (Str){copied, (size_t)(block.data - copied) + str_indent(block)});
        put_format(&out, MARK "%zu\n", schemas->blocks.count);
        vec_push(arena, schemas->blocks, block);
        schemas->bytes += block.length;
        copied = rest.data;
    }
    if (out.length) {
        put(&out, copied);
        file->text = out.data;
    }
}

static Schemas cut_files(const CutRun *run, MirrorFiles files)
{
    Schemas schemas = {0};
    for_each (MirrorFile, file, files) {
        if (!file->original || !run->may_cut(file, run->context))
            continue;
        const Source *source = file->text ? source_from_text(run->arena, "", str_of(file->text))
                                          : tree_source(run->tree, run->arena, file->original);
        bool is_plain_text = !source->encoding && !source->refused_encoding && !source->with_stray_bytes.length &&
                             strlen(source->text.data) == source->text.length;
        if (is_plain_text && str_find(source->text, "openAPIV3Schema:"))
            cut_file(run->arena, source, file, &schemas);
    }
    return schemas;
}

static void put_block(Buffer *out, Str block, size_t indent)
{
    size_t old_indent = str_indent(block);
    if (indent == old_indent) {
        put_str(out, block);
        return;
    }
    for (Str line; str_next_line(&block, &line); put_char(out, '\n')) {
        put_repeated(out, ' ', line.length ? indent : 0);
        put_str(out, str_slice(line, MIN(old_indent, str_indent(line)), line.length));
    }
}

static bool continues_mapping(Str rest, size_t indent)
{
    for (Str line; str_next_line(&rest, &line);)
        if (str_trim(line).length)
            return str_indent(line) >= indent;
    return false;
}

/* False unless each mark still stands alone under its key. */
static bool restore(const CutRun *run, Schemas schemas, Str *output)
{
    Buffer out = buffer_new(run->arena);
    buffer_reserve(&out, output->length + (run->keeps_marks ? 0 : schemas.bytes));
    size_t key_indent;
    for (Str rest = *output, above = {"", 0}, line; str_next_line(&rest, &line); above = line) {
        const char *mark = str_find(line, MARK_KEY);
        size_t indent = str_indent(line);
        int number = 0;
        if (mark &&
            (mark != line.data + indent || !starts_with(mark, MARK) || !yaml_is_schema_key(above, &key_indent) ||
             !parse_count(str_copy(run->arena, str_slice(line, indent + strlen(MARK), line.length)), &number) ||
             (size_t)number >= schemas.blocks.count || continues_mapping(rest, indent)))
            return false;
        if (mark && !run->keeps_marks)
            put_block(&out, schemas.blocks.items[number], indent);
        else
            put_str(&out, (Str){line.data, (size_t)(rest.data - line.data)});
        if (mark && rest.length && out.data[out.length - 1] != '\n')
            put_char(&out, '\n');
    }
    *output = buffer_str(&out);
    return true;
}

ProcessResult run_without_schemas(CutRun run)
{
    MirrorFiles files = run.files;
    files.items = arena_copy(run.arena, files.items, files.count * sizeof *files.items);
    Schemas schemas = cut_files(&run, files);
    if (schemas.bytes >= FEWEST_BYTES_CUT) {
        ProcessResult result = run.run(&files, run.context);
        if (result.error || (!result.status && restore(&run, schemas, &result.output)))
            return result;
    }
    return run.run(NULL, run.context);
}
