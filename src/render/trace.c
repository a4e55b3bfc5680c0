#include "render/trace.h"

#include "base/path.h"
#include "base/platform.h"
#include "base/similar.h"
#include "kube/names.h"
#include "render/chart_index.h"
#include "render/chart_values.h"
#include "render/helm_run.h"
#include "render/origin.h"

enum { MOST_HOPS = 4, MOST_STEPS = 512, DEEPEST_HELPER = 6, SHORTEST_PART = 3 };

typedef struct {
    Rendering *rendering;
    const char *template;
    Node rendered;
    const char *text; /* of the rendered scalar */
    Str line;         /* the rendered one, without its indentation and any `- ` */
    Trace trace;
    size_t steps;
} Tracer;

static void add_hop(Tracer *tracer, Hop hop)
{
    for_each (const Hop, known, tracer->trace.hops)
        if (known->source == hop.source && known->range.start == hop.range.start)
            return;
    if (tracer->trace.hops.count < MOST_HOPS)
        vec_push(tracer->rendering->arena, tracer->trace.hops, hop);
}

static const Definition *definition_of(Tracer *tracer, Source *source, const Read *read, int depth)
{
    return depth < DEEPEST_HELPER && tracer->steps++ < MOST_STEPS ? chart_definition(tracer->rendering, source, read)
                                                                  : NULL;
}

/* ---- What fills in a scalar ---- */

static void trace_absent_value(Tracer *tracer, const char *key, bool is_alone, bool is_undefined)
{
    Rendering *rendering = tracer->rendering;
    Node meant = is_undefined ? chart_value_meant(rendering, key, false) : (Node){0};
    const char *name = strchr(key, '.') ? strrchr(key, '.') + 1 : key;
    if (is_alone) {
        Str values = rendering_file(rendering, path_join(rendering->arena, rendering->folder, "values.yaml"))->text;
        tracer->trace.is_unset = true;
        tracer->trace.is_undefined =
            is_undefined && (node_is_set(meant) || !str_find(values, format(rendering->arena, "# %s:", name)));
    }
    if (node_is_set(meant) && (is_alone || is_typo(meant.key, name)))
        add_hop(tracer, (Hop){HOP_UNREAD_VALUE, meant.source, meant.key_range, key, false, false});
}

static void trace_value(Tracer *tracer, const Read *read, bool is_alone)
{
    const char *key = chart_key_from_top(tracer->rendering, tracer->template, read->key);
    ChartValue value = chart_value(tracer->rendering, key);
    const char *text = node_text(value.node);
    tracer->trace.reads_variable |= value.is_given && is_variable(text) && !contains(text, "{{");
    if (is_alone && !value.setting)
        tracer->trace.printed_key = key;
    if (!value.setting && !*text && !value.node.count)
        trace_absent_value(tracer, key, is_alone, value.node.kind == NODE_ABSENT);
    bool is_whole = equal(text, tracer->text) || (parse_count(text, &(int){0}) && ends_with(tracer->text, text));
    bool is_part = strlen(text) >= SHORTEST_PART && value.node.kind != NODE_BOOL && contains(tracer->text, text);
    if (*text && (equal(text, tracer->text) || is_part))
        add_hop(tracer, (Hop){HOP_VALUE, value.node.source, node_place(value.node), key, is_whole, value.is_given});
}

/* The longest piece of a literal that the scalar holds. Space, quotes and printf's verbs part the pieces. */
static Range longest_piece(const Tracer *tracer, const Source *source, Range literal, Range best)
{
    const char *text = source->text.data;
    for (uint32_t start = literal.start, end; start < literal.end; start = end + (text[end] == '%' ? 2 : 1)) {
        size_t letters = 0;
        for (end = start; end < literal.end && !strchr(" \t\r\n\"'%", text[end]); end++)
            letters += is_alnum(text[end]);
        if (letters >= SHORTEST_PART && end - start > best.end - best.start &&
            find_bytes(tracer->text, strlen(tracer->text), text + start, end - start))
            best = (Range){start, end};
    }
    return best;
}

static void trace_actions(Tracer *tracer, Source *source, Range range, int depth);

static void trace_helper(Tracer *tracer, const Definition *helper, int depth)
{
    Range best = {0};
    for_each (const Range, literal, chart_reads_of(tracer->rendering, helper->source)->literals)
        if (helper->body.start <= literal->start && literal->end <= helper->body.end)
            best = longest_piece(tracer, helper->source, *literal, best);
    if (best.end)
        add_hop(tracer, (Hop){HOP_HELPER, helper->source, best, helper->name, false, false});
    trace_actions(tracer, helper->source, helper->body, depth + 1);
}

static void trace_actions(Tracer *tracer, Source *source, Range range, int depth)
{
    Reads reads = chart_reads_in(tracer->rendering, source, range);
    for_each (const Read, read, reads) {
        const Definition *helper = read_is_condition(read) ? NULL : definition_of(tracer, source, read, depth);
        if (helper)
            trace_helper(tracer, helper, depth);
        else if (read->key && !read_is_condition(read))
            trace_value(tracer, read, !depth && reads.count == 1 && !read->fallback);
    }
}

/* ---- What writes a whole line ---- */

static Node find_same(Tracer *tracer, Node within)
{
    if (node_is_set(within) && equal(within.key, tracer->rendered.key) && node_equal(within, tracer->rendered))
        return within;
    Node found = {0};
    bool has_children = within.kind == NODE_MAP || within.kind == NODE_LIST;
    for (size_t i = 0; has_children && i < within.count && !found.source && tracer->steps++ < MOST_STEPS; i++)
        found = find_same(tracer, within.children[i]);
    return found;
}

static bool trace_line_of(Tracer *tracer, const Definition *helper)
{
    const char *text = helper->source->text.data;
    const Lines *lines = &template_in(tracer->rendering, helper->source)->lines;
    for (size_t i = lines_find(lines, text + helper->body.start); i < lines->count; i++) {
        const Line *line = &lines->items[i];
        uint32_t start = (uint32_t)(line->text.data - text), end = start + (uint32_t)line->text.length;
        if (start >= helper->body.end)
            break;
        if (!line->fixed_length || !line_fits(line, tracer->line))
            continue;
        add_hop(tracer, (Hop){HOP_HELPER, helper->source, {start, end}, helper->name, false, false});
        trace_actions(tracer, helper->source, (Range){start, end}, 0);
        return true;
    }
    return false;
}

static bool trace_written_value(Tracer *tracer, const Read *read)
{
    const char *key = chart_key_from_top(tracer->rendering, tracer->template, read->key);
    ChartValue value = chart_value(tracer->rendering, key);
    Node same = find_same(tracer, value.node);
    if (node_is_set(same))
        add_hop(tracer, (Hop){HOP_VALUE, same.source, node_place(same), key, true, value.is_given});
    return node_is_set(same);
}

/* Returns the read that writes it, or NULL. */
static const Read *trace_block(Tracer *tracer, Source *source, Range range, int depth)
{
    Reads reads = chart_reads_in(tracer->rendering, source, range);
    for_each (const Read, read, reads) {
        const Definition *helper = definition_of(tracer, source, read, depth);
        if (helper ? trace_line_of(tracer, helper) || trace_block(tracer, helper->source, helper->body, depth + 1)
                   : read->key && trace_written_value(tracer, read))
            return read;
    }
    return NULL;
}

static void trace_from_above(Tracer *tracer, Origin origin)
{
    const Read *call = trace_block(tracer, origin.source, origin.block, 0);
    if (!call)
        return;
    Trace inner = tracer->trace;
    tracer->trace.hops.items = NULL;
    tracer->trace.hops.count = 0;
    add_hop(tracer, (Hop){HOP_CALL, origin.source, call->action, "", false, false});
    for_each (const Hop, hop, inner.hops)
        add_hop(tracer, *hop);
}

/* ---- What makes a certificate ---- */

static bool signs_certificate(Str action)
{
    return str_find(action, "genSignedCert") || str_find(action, "genSelfSignedCert");
}

/* Its text says nothing of where it came from. The hops are the signing call, the list of names that this is given, and
 * the variable that is printed, unless that holds a string, which could be a key. */
static void trace_generated(Tracer *tracer, Source *source, Range range, bool is_argument, int depth)
{
    Reads reads = chart_reads_in(tracer->rendering, source, range);
    for_each (const Read, read, reads) {
        const Definition *last = definition_of(tracer, source, read, depth);
        if (last && *last->name != '$')
            trace_generated(tracer, last->source, last->body, false, depth + 1);
        /* Each branch of a template may set the variable. */
        for (const Definition *each = chart_reads_of(tracer->rendering, source)->definitions.items;
             last && *last->name == '$' && each <= last; each++) {
            if (!equal(each->name, last->name))
                continue;
            Str text = str_slice(source->text, each->body.start, each->body.end);
            bool has_string = str_find(text, "\"") || str_find(text, "`"), signs = signs_certificate(text);
            if (signs || (is_argument ? str_find(text, "list ") || str_find(text, ".svc") : !depth && !has_string))
                add_hop(tracer, (Hop){HOP_HELPER, source, each->head, each->name, false, false});
            trace_generated(tracer, source, each->body, signs || is_argument, depth + 1);
        }
    }
}

static bool holds_pem(Node rendered)
{
    const char *key = *rendered.key ? rendered.key : node_text(rendered);
    return equal(key, "caBundle") || ends_with(key, ".crt") || ends_with(key, ".key") || ends_with(key, ".pem");
}

/* ---- What a release gives ---- */

static void find_like_values(Tracer *tracer, Node value, Str written, Nodes *found)
{
    bool is_named =
        equal(value.key, tracer->rendered.key) || (strlen(value.key) >= SHORTEST_PART && str_find(written, value.key));
    if (*value.key && is_named && node_is(value, tracer->text))
        vec_push(tracer->rendering->arena, *found, value);
    for (size_t i = 0; (value.kind == NODE_MAP || value.kind == NODE_LIST) && i < value.count; i++)
        find_like_values(tracer, value.children[i], written, found);
}

/* A value may reach its line through `with`, a variable or a condition. It shows by its text and its name. */
static void trace_given_value(Tracer *tracer, Origin origin)
{
    for_each (const Hop, hop, tracer->trace.hops)
        if (hop->is_given)
            return;
    Nodes found = {0};
    for_each_ptr (const char, path, tracer->rendering->helm->completion.chart->helm->values)
        find_like_values(tracer, rendering_file_root(tracer->rendering, path),
                         str_slice(origin.source->text, origin.line.start, origin.line.end), &found);
    if (found.count == 1)
        add_hop(tracer,
                (Hop){HOP_VALUE, found.items[0].source, node_place(found.items[0]), found.items[0].key, true, true});
}

Trace trace_node(Rendering *rendering, Node rendered, Origin origin)
{
    Range line = line_around(rendered.source, node_place(rendered).start);
    if (!rendering->helm || !origin.block.end)
        return (Trace){0};
    if (holds_pem(rendered) || source_is_hidden(rendered.source, line)) {
        Tracer tracer = {.rendering = rendering};
        if (holds_pem(rendered) && !origin.is_above)
            trace_generated(&tracer, origin.source, origin.line, false, 0);
        return tracer.trace;
    }
    Lines lines = lines_read(rendering->arena, str_slice(rendered.source->text, line.start, line.end));
    Tracer tracer = {.rendering = rendering,
                     .template = origin.source->path,
                     .rendered = rendered,
                     .text = node_text(rendered),
                     .line = lines.count ? lines.items[0].text : str_of("")};
    if (origin.is_above)
        trace_from_above(&tracer, origin);
    else
        trace_actions(&tracer, origin.source, rendered.kind == NODE_NULL ? origin.line : origin.block, 0);
    if (rendering->release.source && *tracer.text)
        trace_given_value(&tracer, origin);
    return tracer.trace;
}
