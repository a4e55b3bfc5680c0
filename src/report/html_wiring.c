/* A step that is the only one after its parent goes below it, and only a fork starts a new column. So a drawing is
 * three or four boxes wide, however long its chains are. */
#include "report/html_wiring.h"

#include "base/utf8.h"
#include "report/escape.h"

/* In pixels. The font is monospaced, so text is fitted by counting. */
enum { BOX_WIDTH = 300, GUTTER = 36, LINE_HEIGHT = 14, PADDING = 7, ROW_GAP = 14, ROUTE_GAP = 20, MARGIN = 4 };
enum { ANCHOR = PADDING + LINE_HEIGHT / 2, LINE_CHARACTERS = 42, MOST_WRAPPED_LINES = 3 };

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

typedef struct {
    const Step *step;
    Strings names;
    size_t left, top, bottom;
    size_t stack_top; /* of the first of the boxes that lead straight down to this one */
} Box;

typedef struct {
    Arena *arena;
    Buffer shapes;
    size_t right, bottom;
} Drawing;

static Lines lines_of(Arena *arena, const Step *step, Strings names)
{
    Lines lines = {0};
    for (size_t i = 0; i < names.count; i++)
        add_wrapped(arena, &lines, plain(arena, names.items[i]), i ? "aside" : "name");
    if (step->is_made_at_run_time)
        add_wrapped(arena, &lines, "made at run time", "aside");
    if (step->state == STEP_UNSEEN)
        add_wrapped(arena, &lines, "? not visible offline", "aside");
    StepFaults faults = graph_faults(arena, step);
    for_each (const StepFault, fault, faults)
        add_wrapped(arena, &lines, format(arena, "\u2717 %s", fault->name), "fault");
    return lines;
}

static void put_tooltip(Buffer *out, const Box *box)
{
    Arena *arena = out->arena;
    const Step *step = box->step;
    put(out, "<title>");
    put_markup(out, format(arena, "%s: %s%s%s", join(arena, box->names, ", "), step_state_name(step->state),
                           *step->remark ? "; " : "", step->remark));
    if (step->place.path)
        put_markup(out, format(arena, ", at %s:%u", step->place.path, step->place.start.line));
    for_each (const Observation, observation, step->observations)
        put_markup(out, format(arena, "; %s", observation->message));
    put(out, "</title>");
}

static Box draw_box(Drawing *drawing, const Step *step, Strings names, size_t left, size_t top)
{
    Buffer *out = &drawing->shapes;
    Lines lines = lines_of(drawing->arena, step, names);
    Box box = {step, names, left, top, top + lines.count * LINE_HEIGHT + 2 * PADDING, top};
    drawing->right = MAX(drawing->right, left + BOX_WIDTH);
    drawing->bottom = MAX(drawing->bottom, box.bottom);
    put_format(out, "<g class=\"%s%s\" transform=\"translate(%zu %zu)\">", STATE_CLASSES[step->state],
               step->is_made_at_run_time ? " made" : "", left, top);
    put_tooltip(out, &box);
    put_format(out, "<rect width=\"%d\" height=\"%zu\" rx=\"%d\"/>", BOX_WIDTH, box.bottom - top,
               step->is_made_at_run_time ? 12 : 2);
    for (size_t i = 0; i < lines.count; i++) {
        put_format(out, "<text class=\"%s\" x=\"%d\" y=\"%zu\">", lines.items[i].class_name, PADDING,
                   PADDING + (i + 1) * LINE_HEIGHT - 3);
        put_markup(out, lines.items[i].text);
        put(out, "</text>");
    }
    put(out, "</g>\n");
    return box;
}

/* From the right side of a box to the middle of the gutter, and along the gutter to a height. */
static void draw_fork(Drawing *drawing, const Box *from, size_t top)
{
    put_format(&drawing->shapes, "<path d=\"M%zu %zuh%dV%zu\"/>\n", from->left + BOX_WIDTH, from->top + ANCHOR,
               GUTTER / 2, top + ANCHOR);
}

static void draw_arrow(Drawing *drawing, const Box *from, const Box *to)
{
    const char *state = STATE_CLASSES[to->step->state];
    if (from->left == to->left) {
        put_format(&drawing->shapes, "<path class=\"%s\" d=\"M%zu %zuV%zum-3 -5l3 5l3 -5\"/>\n", state,
                   to->left + BOX_WIDTH / 2, from->bottom, to->top);
        return;
    }
    draw_fork(drawing, from, to->top);
    put_format(&drawing->shapes, "<path class=\"%s\" d=\"M%zu %zuH%zum-5 -3l5 3l-5 3\"/>\n", state,
               to->left - GUTTER / 2, to->top + ANCHOR, to->left);
}

/* Returns the first box. The others are joined to its line. */
static Box draw_webhooks(Drawing *drawing, const SharedRoute *route, size_t top)
{
    Box first = {0};
    for_each_ptr (WebhookSet, set, route->sets) {
        Box box = draw_box(drawing, set->items[0]->steps.items, webhook_set_lines(drawing->arena, set), MARGIN, top);
        if (!first.step)
            first = box;
        else if (route->chain->steps.count > 1)
            draw_fork(drawing, &box, first.top);
        top = box.bottom + ROW_GAP;
    }
    return first;
}

static size_t lowest_of(const Box *first, const Box *end)
{
    size_t lowest = 0;
    for (const Box *box = first; box < end; box++)
        lowest = MAX(lowest, box->bottom);
    return lowest;
}

static void draw_route(Drawing *drawing, const SharedRoute *route, const Chain *chain)
{
    size_t *child_counts = NEW_ARRAY(drawing->arena, size_t, chain->steps.count);
    for (size_t i = 1; i < chain->steps.count; i++)
        child_counts[chain->steps.items[i].parent]++;
    Box *boxes = NEW_ARRAY(drawing->arena, Box, chain->steps.count);
    boxes[0] = draw_webhooks(drawing, route, drawing->bottom ? drawing->bottom + ROW_GAP + ROUTE_GAP : MARGIN);
    for (size_t i = 1; i < chain->steps.count; i++) {
        Step *step = &chain->steps.items[i];
        const Box *parent = &boxes[step->parent];
        bool is_stacked = step->parent && child_counts[step->parent] == 1, is_first = step->parent == i - 1;
        /* A branch starts below the earlier branches of the same fork. */
        size_t top = is_stacked ? parent->bottom + ROW_GAP
                     : is_first ? parent->stack_top
                                : lowest_of(parent + 1, boxes + i) + ROW_GAP;
        size_t left = is_stacked ? parent->left : parent->left + BOX_WIDTH + GUTTER;
        boxes[i] = draw_box(drawing, step, (Strings){&step->title, 1, 0}, left, top);
        boxes[i].stack_top = is_stacked ? parent->stack_top : top;
        draw_arrow(drawing, parent, &boxes[i]);
    }
}

void put_wiring_svg(Buffer *out, const BundleRoutes *bundle)
{
    Arena scratch = {0};
    Drawing drawing = {.arena = &scratch, .shapes = buffer_new(&scratch)};
    Map shown = {0};
    for_each_ptr (SharedRoute, route, bundle->routes) {
        Chain chain = chain_fold_repeats(&scratch, route->chain, &shown);
        draw_route(&drawing, route, &chain);
    }
    size_t width = drawing.right + MARGIN;
    put_format(out, "<svg role=\"img\" viewBox=\"0 0 %zu %zu\" style=\"max-width:%zupx\" aria-label=\"The wiring of ",
               width, drawing.bottom + MARGIN, width);
    put_markup(out, join(&scratch, bundle->bundles, "; "));
    put_format(out, "\">\n%s</svg>\n", drawing.shapes.data);
    arena_free(&scratch);
}
