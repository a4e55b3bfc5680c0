#include "diagnose/log_text.h"

#include "base/platform.h"

typedef struct {
    Arena *arena;
    const char *at, *end;
    char *out;
    size_t length;
    LogText result;
    Str link_end; /* the `](URL)` or `>` that closes the link in which the cursor is */
} Cleaner;

static bool take(Cleaner *cleaner, const char *text)
{
    bool found = str_starts_with((Str){cleaner->at, (size_t)(cleaner->end - cleaner->at)}, text);
    cleaner->at += found ? strlen(text) : 0;
    return found;
}

static void emit(Cleaner *cleaner, char c)
{
    c = (char)((unsigned char)c < ' ' && c != '\n' ? ' ' : c);
    if (!is_space(c) || (cleaner->length && !is_space(cleaner->out[cleaner->length - 1])))
        cleaner->out[cleaner->length++] = c;
    else if (c == '\n' && cleaner->length)
        cleaner->out[cleaner->length - 1] = c;
}

static void count_line(Cleaner *cleaner)
{
    vec_push(cleaner->arena, cleaner->result.line_starts, (uint32_t)cleaner->length);
}

/* An indented line goes on with the one before it, as in folded YAML. */
static void break_line(Cleaner *cleaner)
{
    emit(cleaner, *cleaner->at == ' ' || *cleaner->at == '\t' ? ' ' : '\n');
}

/* What follows the escape character of a colour. */
static void skip_colour(Cleaner *cleaner)
{
    if (!take(cleaner, "["))
        return;
    cleaner->at += strspn(cleaner->at, "0123456789;:?");
    cleaner->at += is_lower(to_lower(*cleaner->at));
}

/* `\u0022` or `\x22`, for ASCII; else -1. */
static int take_code(Cleaner *cleaner)
{
    const char *at = cleaner->at;
    const char *digits = starts_with(at, "u00") ? at + 3 : *at == 'x' ? at + 1 : NULL;
    if (!digits || hex_value(digits[0]) < 0 || hex_value(digits[0]) > 7 || hex_value(digits[1]) < 0)
        return -1;
    cleaner->at = digits + 2;
    return hex_value(digits[0]) * 16 + hex_value(digits[1]);
}

/* Each layer of JSON doubles the backslashes, so their number says nothing. */
static void undo_escape(Cleaner *cleaner)
{
    cleaner->at += strspn(cleaner->at, "\\");
    int code = take_code(cleaner);
    if (code == 0x1B || (code < 0 && take(cleaner, "033"))) {
        skip_colour(cleaner);
    } else if (code >= 0) {
        if (code != '\\')
            emit(cleaner, (char)code);
    } else if (take(cleaner, "n")) {
        break_line(cleaner);
    } else if (take(cleaner, "t") || take(cleaner, "r")) {
        emit(cleaner, ' ');
    } else if (take(cleaner, "\n") || take(cleaner, "\r\n")) {
        count_line(cleaner);
        cleaner->at += strspn(cleaner->at, " \t");
    }
}

static bool take_other_quote(Cleaner *cleaner)
{
    return take(cleaner, "&quot;") || take(cleaner, "&#34;") || take(cleaner, "\u201C") || take(cleaner, "\u201D");
}

/* Markdown writes a link as `[text](URL)` or `<URL>`. This is all that follows the part to
 * keep. It reaches to the last bracket of the word, since a password may hold one. */
static Str end_of_link(const char *start)
{
    const char *end = start + 1 + strcspn(start + 1, " \t\r\n[<");
    Str word = {start + 1, (size_t)(end - start - 1)};
    bool is_bare = *start == '<';
    const char *close = find_last_byte(word.data, is_bare ? '>' : ')', word.length);
    if (!close || *end == '[' || *end == '<' || (is_bare && !starts_with(word.data, "http")))
        return (Str){0};
    const char *rest = is_bare ? close : str_find(word, "](http");
    return rest && rest <= close && (!is_bare || str_find(word, "://")) ? (Str){rest, (size_t)(close + 1 - rest)}
                                                                        : (Str){0};
}

static bool take_link_mark(Cleaner *cleaner)
{
    Str *link_end = &cleaner->link_end;
    if (link_end->data && cleaner->at >= link_end->data) {
        cleaner->at = MAX(cleaner->at, link_end->data + link_end->length);
        *link_end = (Str){0};
        return true;
    }
    if (*cleaner->at != '[' && *cleaner->at != '<')
        return false;
    *link_end = end_of_link(cleaner->at);
    cleaner->at += link_end->data != NULL;
    return link_end->data;
}

LogText log_text_clean(Arena *arena, Str log)
{
    Cleaner cleaner = {arena,         log.data, log.data + log.length, arena_bytes(arena, log.length + 1), 0,
                       {.text = log}, {0}};
    while (cleaner.at < cleaner.end) {
        if (take_link_mark(&cleaner))
            continue;
        char c = *cleaner.at;
        if ((c == '&' || c == '\xE2') && take_other_quote(&cleaner)) {
            emit(&cleaner, '"');
            continue;
        }
        if (c == '\xC2' && take(&cleaner, "\u00A0")) { /* a no-break space, from a web page */
            emit(&cleaner, ' ');
            continue;
        }
        cleaner.at++;
        if (c == '\\') {
            undo_escape(&cleaner);
        } else if (c == '\x1B') {
            skip_colour(&cleaner);
        } else if (c == '\n') {
            break_line(&cleaner);
            count_line(&cleaner);
        } else if (c != '*' || !take(&cleaner, "*")) {
            emit(&cleaner, c);
        }
    }
    cleaner.out[cleaner.length] = '\0';
    cleaner.result.text = (Str){cleaner.out, cleaner.length};
    return cleaner.result;
}
