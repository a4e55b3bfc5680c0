#include "report/html_wiring.h"

#include "base/utf8.h"
#include "report/escape.h"

/* In pixels. The font is monospaced, so text is fitted by counting. */
enum { BOX_WIDTH = 214, COLUMN_WIDTH = 244, LINE_HEIGHT = 14, PADDING = 7, ROW_GAP = 12, MARGIN = 4 };
enum { LINE_CHARACTERS = 30, MOST_WRAPPED_LINES = 3 };

static const char *const STATE_CLASSES[] = {"whole", "unseen", "broken"};

typedef struct {
    const char *text, *class_name;
} Line;

typedef Vec(Line) Lines;

/* The bytes that fit on a line, up to a break after a space, a dot or a hyphen if there is a good one. */
static size_t fitting_length(const char *text)
{
    size_t length = 0, after_space = 0, after_mark = 0;
    for (size_t count = 0; text[length] && count < LINE_CHARACTERS; count++) {
        do
            length++;
        while (utf8_is_continuation(text[length]));
        after_space = text[length - 1] == ' ' || text[length] == ' ' ? length : after_space;
        after_mark = strchr(".-", text[length - 1]) ? length : after_mark;
    }
    if (!text[length])
        return length;
    bool next_word_fits = after_space && strcspn(text + after_space + 1, " ") < LINE_CHARACTERS;
    size_t best = next_word_fits ? after_space : MAX(after_space, after_mark);
    return best ? best : length;
}

static void add_wrapped(Arena *arena, Lines *lines, const char *text, const char *class_name)
{
    for (size_t count = 1; *text && count <= MOST_WRAPPED_LINES; count++) {
        size_t length = fitting_length(text);
        const char *ellipsis = text[length] && count == MOST_WRAPPED_LINES ? "\u2026" : "";
        vec_push(arena, *lines, (Line){format(arena, "%.*s%s", (int)length, text, ellipsis), class_name});
        text += length + (text[length] == ' ');
    }
}

static Lines lines_of(Arena *arena, const GraphNode *node)
{
    Lines lines = {0};
    for (size_t i = 0; i < node->lines.count; i++)
        add_wrapped(arena, &lines, plain(arena, node->lines.items[i]), i ? "aside" : "name");
    if (node->step->is_made_at_run_time)
        add_wrapped(arena, &lines, "made at run time", "aside");
    if (node->state == STEP_UNSEEN)
        add_wrapped(arena, &lines, "? not visible offline", "aside");
    if (node->state == STEP_BROKEN)
        add_wrapped(arena, &lines, format(arena, "\u2717 %s", graph_faults(arena, node->step).items[0].name), "fault");
    return lines;
}

static size_t box_height(Lines lines)
{
    return lines.count * LINE_HEIGHT + 2 * PADDING;
}

static void put_node(Buffer *out, Arena *scratch, const GraphNode *node, size_t top)
{
    const Step *step = node->step;
    Lines lines = lines_of(scratch, node);
    put_format(out, "<g class=\"%s%s\" transform=\"translate(%zu %zu)\"><title>", STATE_CLASSES[node->state],
               step->is_made_at_run_time ? " made" : "", MARGIN + node->column * COLUMN_WIDTH, top);
    put_markup(out,
               format(scratch, "%s: %s%s%s, at %s:%u", join(scratch, node->lines, ", "), step_state_name(node->state),
                      *step->remark ? "; " : "", step->remark, step->place.path, step->place.start.line));
    for_each (const Observation, observation, step->observations)
        put_markup(out, format(scratch, "; %s", observation->message));
    put_format(out, "</title><rect width=\"%d\" height=\"%zu\" rx=\"%d\"/>", BOX_WIDTH, box_height(lines),
               step->is_made_at_run_time ? 12 : 2);
    for (size_t i = 0; i < lines.count; i++) {
        put_format(out, "<text class=\"%s\" x=\"%d\" y=\"%zu\">", lines.items[i].class_name, PADDING,
                   PADDING + (i + 1) * LINE_HEIGHT - 3);
        put_markup(out, lines.items[i].text);
        put(out, "</text>");
    }
    put(out, "</g>\n");
}

static void put_edge(Buffer *out, const GraphEdge *edge, const size_t *tops)
{
    enum { ANCHOR = PADDING + LINE_HEIGHT / 2, BEND = (COLUMN_WIDTH - BOX_WIDTH) / 2 };
    long x1 = (long)(MARGIN + edge->from->column * COLUMN_WIDTH + BOX_WIDTH),
         y1 = (long)(tops[edge->from->row] + ANCHOR);
    long x2 = (long)(MARGIN + edge->to->column * COLUMN_WIDTH), y2 = (long)(tops[edge->to->row] + ANCHOR);
    put_format(out, "<path class=\"%s\" d=\"M%ld %ldC%ld %ld %ld %ld %ld %ldm-5 -3l5 3l-5 3\"/>\n",
               STATE_CLASSES[edge->state], x1, y1, x1 + BEND, y1, x2 - BEND, y2, x2, y2);
}

void put_wiring_svg(Buffer *out, const Graph *graph)
{
    Arena scratch = {0};
    size_t *tops = NEW_ARRAY(&scratch, size_t, graph->rows + 1);
    for_each_ptr (GraphNode, node, graph->nodes) {
        size_t height = box_height(lines_of(&scratch, node));
        tops[node->row + 1] = MAX(tops[node->row + 1], height);
    }
    tops[0] = MARGIN;
    for (size_t row = 1; row <= graph->rows; row++)
        tops[row] += tops[row - 1] + ROW_GAP;
    size_t width = 2 * MARGIN + (graph->columns - 1) * COLUMN_WIDTH + BOX_WIDTH;
    put_format(out,
               "<svg role=\"img\" viewBox=\"0 0 %zu %zu\" style=\"max-width:%zupx;min-width:%zupx\" aria-label=\"The "
               "wiring of ",
               width, tops[graph->rows], width, width * 3 / 4);
    put_markup(out, graph->bundle);
    put(out, "\">\n");
    for_each_ptr (GraphEdge, edge, graph->edges)
        put_edge(out, edge, tops);
    for_each_ptr (GraphNode, node, graph->nodes)
        put_node(out, &scratch, node, tops[node->row]);
    put(out, "</svg>\n");
    arena_free(&scratch);
}
