#include "whole_run.h"

#include "base/utf8.h"
#include "report/graph.h"
#include "syntax/json.h"

enum { NOW = 1800000000 };

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);

static Str line_at(Str text, size_t offset)
{
    while (offset && text.data[offset - 1] != '\n')
        offset--;
    Str rest = str_slice(text, offset, text.length), line = rest;
    str_next_line(&rest, &line);
    return line;
}

static Str value_of(Str line)
{
    const char *colon = str_find(line, ": "), *mark = colon ? colon : str_find(line, "- ");
    return str_slice(line, mark ? (size_t)(mark - line.data) + 2 : line.length, line.length);
}

size_t mutate_lines(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    static const char *const oddities[] = {
        "",  "null",        "[]",   "{}",    "[[]]", "[{}]", "{a: b}",           "''", "'*'", "-1",
        "0", "99999999999", "true", "a/b/c", "$(A)", "${A}", "\"\\e\\n::a ##[\""};
    if (!size || rand_r(&seed) % 4 == 0)
        return LLVMFuzzerMutate(data, size, room);
    Str text = fuzz_text(data, size);
    Str line = line_at(text, (size_t)rand_r(&seed) % size), other = line_at(text, (size_t)rand_r(&seed) % size);
    int choice = rand_r(&seed) % 4;
    Str old = choice < 2 ? value_of(line) : line;
    Str choices[] = {value_of(other), str_of(oddities[(size_t)rand_r(&seed) % COUNT_OF(oddities)]), other, {"", 0}};
    Arena arena = {0};
    Buffer changed = buffer_new(&arena);
    put_str(&changed, str_slice(text, 0, (size_t)(old.data - text.data)));
    put_str(&changed, choices[choice]);
    put_str(&changed, str_slice(text, (size_t)(old.data - text.data) + old.length, size));
    size = MIN(changed.length, room);
    memcpy(data, changed.data, size);
    arena_free(&arena);
    return size;
}

RunOptions options_for_path(Arena *arena, const Workspace *workspace, const char *path)
{
    RunOptions options = run_default_options(arena, workspace);
    options.paths.items[0] = path;
    options.now = NOW;
    options.wants_chains = true;
    for (size_t i = 0; i < RULE_COUNT; i++)
        if (RULES[i].level == LEVEL_OFF)
            options.config.levels[i] = LEVEL_WARNING;
    return options;
}

static Str require_inert(Arena *arena, Reporter *reporter, const Report *report)
{
    Buffer out = buffer_new(arena);
    reporter(&out, report);
    REQUIRE(utf8_is_valid(buffer_str(&out)) && !contains(out.data, "##["));
    for (size_t i = 0; i < out.length; i++)
        REQUIRE((unsigned char)out.data[i] >= ' ' || out.data[i] == '\n');
    REQUIRE(reporter == report_github || !contains(out.data, "\n::"));
    return buffer_str(&out);
}

static void draw_graphs(Buffer *out, const Report *report)
{
    report_graph_tree(out, &report->chains, (TreeStyle){.names_bundles = true});
    report_graph_mermaid(out, &report->chains, true);
    report_graph_dot(out, &report->chains);
}

static void require_json(Arena *arena, Str text)
{
    REQUIRE(!json_parse(arena, source_from_text(arena, "report.json", text)).problems.count);
}

void require_valid_reports(Arena *arena, Report *report)
{
    static Reporter *const texts[] = {report_text, report_github,   report_junit,
                                      report_html, report_markdown, draw_graphs};
    static Reporter *const jsons[] = {report_json, report_sarif, report_gitlab};
    report->show_notes = true;
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        require_inert(arena, texts[i], report);
    for (size_t i = 0; i < COUNT_OF(jsons); i++)
        require_json(arena, require_inert(arena, jsons[i], report));
}
