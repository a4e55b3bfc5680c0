#include "render/messages.h"

#include "base/buffer.h"
#include "base/table.h"

enum { SECTION, CAUSE, PHRASE };
enum { LONGEST_NAME = 300, MOST_STARTS = 64, LONGEST_WRITTEN_MESSAGE = 1000, SHORTEST_WRITTEN_PART = 8 };

static const char NAME_HOLE[] = "<name>", NAMES_HOLE[] = "<names>", DROPPED_HOLE[] = "<dropped>";

static const char *on_one_line(Arena *arena, Str text)
{
    Buffer line = buffer_new(arena);
    text = str_trim(text);
    for (size_t i = 0; i < text.length; i++)
        if (!is_space(text.data[i]) || !is_space(text.data[i - 1]))
            put_char(&line, (char)(is_space(text.data[i]) ? ' ' : text.data[i]));
    return line.data;
}

size_t message_name_length(const char *text)
{
    size_t length = 0;
    while (length < LONGEST_NAME && text[length] && (is_alnum(text[length]) || strchr("._-/[]~:=*+", text[length])))
        length++;
    return length - (length && text[length - 1] == ':');
}

/* `a, b` or `'a', 'b'` */
static size_t names_length(const char *text)
{
    for (size_t length = 0;; length += strlen(", ")) {
        length += text[length] == '\'';
        length += message_name_length(text + length);
        length += text[length] == '\'';
        if (!starts_with(text + length, ", ") || length > LONGEST_NAME)
            return length;
    }
}

static size_t fixed_length(const char *phrase)
{
    size_t length = 0;
    while (phrase[length] && !starts_with(phrase + length, NAME_HOLE) && !starts_with(phrase + length, NAMES_HOLE) &&
           !starts_with(phrase + length, DROPPED_HOLE))
        length++;
    return length;
}

static const char *quote_at(Arena *arena, const char *phrase, const char *text)
{
    Buffer quote = buffer_new(arena);
    while (*phrase) {
        size_t length = fixed_length(phrase);
        if (length) {
            if (strncmp(phrase, text, length) != 0)
                return NULL;
            phrase += length;
        } else if (starts_with(phrase, DROPPED_HOLE)) {
            phrase += strlen(DROPPED_HOLE);
            if (!(text = strstr(text, str_copy(arena, (Str){phrase, fixed_length(phrase)}))))
                return NULL;
            put(&quote, "...");
        } else {
            length = starts_with(phrase, NAMES_HOLE) ? names_length(text) : message_name_length(text);
            phrase = strchr(phrase, '>') + 1;
        }
        put_str(&quote, (Str){text, length});
        text += length;
    }
    return quote.data;
}

Quote message_quote(Arena *arena, const char *section, const char *message)
{
    message = on_one_line(arena, str_of(message));
    Table table = table_load_rows_with(arena, "schemas/renderer-messages.tsv", section);
    for_each (const Row, row, table) {
        const char *phrase = row->cells[PHRASE], *start = str_copy(arena, (Str){phrase, fixed_length(phrase)});
        const char *at = equal(row->cells[SECTION], section) ? strstr(message, start) : NULL;
        for (size_t tries = 0; at && tries < MOST_STARTS; tries++, at = strstr(at + 1, start)) {
            const char *text = quote_at(arena, phrase, at);
            if (text)
                return (Quote){text, row->cells[CAUSE]};
        }
    }
    return (Quote){NULL, ""};
}

/* Takes the next run of fixed text off a template. It ends at a quote, an action, a printf verb or a line end. */
static void take_written_part(Str *rest, Buffer *part)
{
    buffer_truncate(part, 0);
    size_t at = 0;
    while (at < rest->length) {
        char c = rest->data[at++], next = (char)(at < rest->length ? rest->data[at] : '\0');
        bool is_escaped_quote = c == '\\' && next == '"';
        at += next && (c == '\\' || c == '%');
        if (!is_escaped_quote && strchr("\"`{}%\\\n", c))
            break;
        if (!is_space(c) || (part->length && part->data[part->length - 1] != ' '))
            put_char(part, (char)(is_escaped_quote ? '"' : is_space(c) ? ' ' : c));
    }
    *rest = str_slice(*rest, at, rest->length);
}

/* A single word proves nothing: it may be a value too. */
static void mark_written_parts(Arena *arena, Str template, const char *message, bool *is_written)
{
    Buffer part = buffer_new(arena);
    while (template.length) {
        take_written_part(&template, &part);
        buffer_truncate(&part, str_trim(buffer_str(&part)).length);
        bool is_phrase = part.length >= SHORTEST_WRITTEN_PART && strchr(part.data, ' ');
        const char *at = is_phrase ? strstr(message, part.data) : NULL;
        if (at)
            memset(is_written + (at - message), true, part.length);
    }
}

const char *message_written_parts(Arena *arena, const char *message, const Str *texts, size_t count)
{
    message = on_one_line(arena, str_slice(str_of(message), 0, LONGEST_WRITTEN_MESSAGE));
    bool *is_written = NEW_ARRAY(arena, bool, strlen(message) + 1);
    const char *required = format(arena, "required \"%s\"", message), *failed = format(arena, "fail \"%s\"", message);
    for (size_t i = 0; i < count; i++) {
        if (str_find(texts[i], required) || str_find(texts[i], failed))
            return message;
        mark_written_parts(arena, texts[i], message, is_written);
    }
    Buffer quote = buffer_new(arena);
    for (size_t i = 0; message[i]; i++) {
        if (is_written[i] || (message[i] == ' ' && (is_written[i - 1] || is_written[i + 1])))
            put_char(&quote, message[i]);
        else if (!ends_with(quote.data, "..."))
            put(&quote, "...");
    }
    return quote.length > strlen("...") ? quote.data : NULL;
}

static bool is_plain_in_shell(char c)
{
    return is_alnum(c) || strchr("._-/=:@+", c);
}

/* A terminal obeys a control character even between quotes, and fish reads a backslash there. printf writes those. */
static const char *for_shell(Arena *arena, const char *word)
{
    bool is_plain = *word && *word != '=', can_be_quoted = true;
    Buffer escaped = buffer_new(arena);
    for (const char *at = word; *at; at++) {
        is_plain &= is_plain_in_shell(*at);
        can_be_quoted &= *at >= ' ' && *at <= '~' && *at != '\\';
        if (is_plain_in_shell(*at) && !(at == word && *at == '-'))
            put_char(&escaped, *at);
        else
            put_format(&escaped, "\\%03o", (unsigned)(unsigned char)*at);
    }
    if (!can_be_quoted)
        return format(arena, "\"$(printf '%s')\"", escaped.data);
    return is_plain ? word : format(arena, "'%s'", replace_all(arena, word, "'", "'\\''"));
}

const char *command_line(Arena *arena, Strings command)
{
    Strings words = {0};
    for_each_ptr (const char, word, command)
        vec_push(arena, words, for_shell(arena, word));
    return join(arena, words, " ");
}

const char *message_withheld(Arena *arena, Strings command)
{
    return format(arena, "the message is not shown, because it may contain a secret; to read it, run: %s",
                  command_line(arena, command));
}
