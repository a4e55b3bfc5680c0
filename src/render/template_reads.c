#include "render/template_reads.h"

#include "base/map.h"
#include "render/rendering.h"

typedef Vec(size_t) Indexes;

/* An `if`, `with`, `range` or `define` whose `end` is still to come. */
typedef struct {
    const char *outer_dot;
    Indexes conditions; /* among the reads */
    const char *defines;
    Range head;
} Block;

typedef struct {
    Arena *arena;
    Source *source;
    TemplateReads found;
    Vec(Block) blocks;
    const char *dot; /* the key that `.` stands for, or NULL */
    Map variables;   /* those that stand for a key */
} Scanner;

typedef Vec(Str) Tokens;

size_t values_key_length(const char *text)
{
    size_t length = 0;
    while (is_alnum(text[length]) || text[length] == '_' || text[length] == '.')
        length++;
    return length;
}

/* ---- One action ---- */

static bool is_string(Str token)
{
    return token.length >= 2 && (*token.data == '"' || *token.data == '`');
}

static size_t token_length(const char *at)
{
    if (*at != '"' && *at != '`')
        return MAX(1, (*at == '$') + values_key_length(at + (*at == '$')));
    size_t length = 1;
    while (at[length] && at[length] != *at)
        length += *at == '"' && at[length] == '\\' && at[length + 1] ? 2 : 1;
    return length + (at[length] != '\0');
}

/* Returns the end of the action. Parentheses and the marks that trim space are left out. */
static const char *read_tokens(Arena *arena, const char *at, Tokens *tokens)
{
    while (*at && !starts_with(at, "}}")) {
        const char *comment_end = starts_with(at, "/*") ? strstr(at, "*/") : NULL;
        if (starts_with(at, "/*") && !comment_end)
            return at + strlen(at);
        size_t length = comment_end ? (size_t)(comment_end - at) + 2 : token_length(at);
        if (!comment_end && !is_space(*at) && !strchr("-():", *at))
            vec_push(arena, *tokens, (Str){at, length});
        at += length;
    }
    return *at ? at + 2 : at;
}

static bool token_is(Tokens tokens, size_t index, const char *word)
{
    return index < tokens.count && str_equal(tokens.items[index], str_of(word));
}

static const char *string_in(Arena *arena, Str token)
{
    return str_copy(arena, str_slice(token, 1, token.length - 1));
}

static Range range_of(const Scanner *scanner, Str text)
{
    uint32_t start = (uint32_t)(text.data - scanner->source->text.data);
    return (Range){start, start + (uint32_t)text.length};
}

/* NULL if the token is not a value. */
static const char *key_of(const Scanner *scanner, Str token)
{
    if (*token.data != '.' && *token.data != '$')
        return NULL;
    const char *text = str_copy(scanner->arena, token), *values = strstr(text, ".Values.");
    if (values)
        return values + strlen(".Values.");
    const char *name = text_before(scanner->arena, text, '.'), *rest = text + strlen(name);
    const char *start = *name ? map_get(&scanner->variables, KEY(name)) : scanner->dot;
    return start ? format(scanner->arena, "%s%s", start, equal(rest, ".") ? "" : rest) : NULL;
}

/* The string among the operands of the `eq` or `ne` that the token at `index` is one of. */
static const char *compared_with(Arena *arena, Tokens tokens, size_t index)
{
    enum { REACH = 3 };
    for (size_t test = index; test-- > 0 && index - test <= REACH;) {
        if (strchr(".$", *tokens.items[test].data))
            break;
        if (!token_is(tokens, test, "eq") && !token_is(tokens, test, "ne"))
            continue;
        for (size_t i = test + 1; i < MIN(tokens.count, test + 1 + REACH); i++)
            if (is_string(tokens.items[i]))
                return string_in(arena, tokens.items[i]);
        break;
    }
    return NULL;
}

/* As in `.Values.a | default 1` or `default 1 .Values.a`. */
static const char *fallback_of(Arena *arena, Tokens tokens, size_t index)
{
    bool is_piped =
        token_is(tokens, index + 1, "|") && token_is(tokens, index + 2, "default") && index + 3 < tokens.count;
    if (!is_piped && (index < 2 || !token_is(tokens, index - 2, "default")))
        return NULL;
    Str token = tokens.items[is_piped ? index + 3 : index - 1];
    return is_string(token) ? string_in(arena, token) : str_copy(arena, token);
}

static void add_reads(Scanner *scanner, Tokens tokens, size_t first, Range action)
{
    Arena *arena = scanner->arena;
    Range line = line_around(scanner->source, action.start);
    for (size_t i = first; i < tokens.count; i++) {
        Str token = tokens.items[i];
        Read read = {
            .key = key_of(scanner, token), .action = action, .governed = {line.start, MAX(line.end, action.end)}};
        if (read.key) {
            read.compared = compared_with(arena, tokens, i);
            read.fallback = fallback_of(arena, tokens, i);
        } else if (is_string(token) && i &&
                   (token_is(tokens, i - 1, "include") || token_is(tokens, i - 1, "template"))) {
            read.called = string_in(arena, token);
        } else if (is_string(token)) {
            vec_push(arena, scanner->found.literals, range_of(scanner, str_slice(token, 1, token.length - 1)));
        } else if (*token.data == '$' && token.length > 1 && token.data[1] != '.') {
            read.called = text_before(arena, str_copy(arena, token), '.');
        }
        if (read.key || read.called)
            vec_push(arena, scanner->found.reads, read);
    }
}

/* The key that a pipeline gives, if it starts with one and at most has a default. */
static const char *key_of_pipeline(const Scanner *scanner, Tokens tokens, size_t first)
{
    bool is_bare =
        first + 1 == tokens.count || (token_is(tokens, first + 1, "|") && token_is(tokens, first + 2, "default") &&
                                      token_is(tokens, first + 3, "dict"));
    return is_bare ? key_of(scanner, tokens.items[first]) : NULL;
}

static void assign(Scanner *scanner, Tokens tokens, Range action)
{
    const char *name = str_copy(scanner->arena, tokens.items[0]), *key = key_of_pipeline(scanner, tokens, 2);
    if (!key) {
        add_reads(scanner, tokens, 2, action);
        vec_push(scanner->arena, scanner->found.definitions, (Definition){name, scanner->source, action, action});
    }
    map_set(scanner->arena, &scanner->variables, KEY(name), key);
}

/* ---- Blocks ---- */

static void add_condition(Scanner *scanner, Tokens tokens, size_t keyword, Range action)
{
    size_t first = scanner->found.reads.count;
    add_reads(scanner, tokens, keyword + 1, action);
    for (size_t i = first; i < scanner->found.reads.count; i++)
        vec_push(scanner->arena, vec_last(scanner->blocks).conditions, i);
    if (token_is(tokens, keyword, "with") || token_is(tokens, keyword, "range"))
        scanner->dot = token_is(tokens, keyword, "with") ? key_of_pipeline(scanner, tokens, keyword + 1) : NULL;
}

static void close_block(Scanner *scanner, Range action)
{
    Block block = scanner->blocks.items[--scanner->blocks.count];
    scanner->dot = block.outer_dot;
    for_each (const size_t, index, block.conditions)
        scanner->found.reads.items[*index].governed = (Range){block.head.end, action.start};
    if (block.defines)
        vec_push(scanner->arena, scanner->found.definitions,
                 (Definition){block.defines, scanner->source, block.head, {block.head.end, action.start}});
}

static void scan_action(Scanner *scanner, Tokens tokens, Range action)
{
    const char *word = str_copy(scanner->arena, tokens.items[0]);
    Block block = {.outer_dot = scanner->dot, .head = action};
    if (is_one_of(word, "define block") && tokens.count > 1 && is_string(tokens.items[1])) {
        block.defines = string_in(scanner->arena, tokens.items[1]);
        vec_push(scanner->arena, scanner->blocks, block);
        scanner->variables = (Map){0};
    } else if (is_one_of(word, "if with range")) {
        vec_push(scanner->arena, scanner->blocks, block);
        add_condition(scanner, tokens, 0, action);
    } else if (equal(word, "else") && scanner->blocks.count) {
        scanner->dot = vec_last(scanner->blocks).outer_dot;
        add_condition(scanner, tokens, 1, action);
    } else if (equal(word, "end") && scanner->blocks.count) {
        close_block(scanner, action);
    } else if (*word == '$' && token_is(tokens, 1, "=")) {
        assign(scanner, tokens, action);
    } else {
        add_reads(scanner, tokens, 0, action);
    }
}

TemplateReads template_reads(Arena *arena, Source *source)
{
    Scanner scanner = {.arena = arena, .source = source};
    Tokens tokens = {0};
    for (const char *text = source->text.data; *text;) {
        const char *open = strstr(text, "{{");
        open = open ? open : text + strlen(text);
        vec_push(arena, scanner.found.literals, range_of(&scanner, (Str){text, (size_t)(open - text)}));
        tokens.count = 0;
        text = *open ? read_tokens(arena, open + 2, &tokens) : open;
        if (tokens.count)
            scan_action(&scanner, tokens, range_of(&scanner, (Str){open, (size_t)(text - open)}));
    }
    return scanner.found;
}
