#include "kube/broken.h"

#include "kube/names.h"

/* What follows `key:` or `"key":` at the first place where that stands, or a view with no data. */
static Str after_key(Str text, const char *key)
{
    for (const char *at; (at = str_find(text, key));) {
        text = str_slice(text, (size_t)(at - text.data) + strlen(key), text.length);
        if (str_starts_with(text, ":") || str_starts_with(text, "\":"))
            return str_slice(text, *text.data == ':' ? 1 : 2, text.length);
    }
    return (Str){0};
}

static KindSet kinds_named(Str text)
{
    KindSet kinds = 0;
    while ((text = after_key(text, "kind")).data) {
        char name[64] = {0};
        size_t at = 0, length = 0;
        while (at < text.length && text.data[at] && strchr(" \"'", text.data[at]))
            at++;
        while (at < text.length && is_alnum(text.data[at]) && length + 1 < sizeof name)
            name[length++] = text.data[at++];
        kinds |= length ? KIND_BIT(kind_named(name)) : EVERY_KIND;
    }
    return kinds;
}

/* What a script fills in with sed: {NAME}, @NAME@ or %NAME%, in capitals. */
static const char *placeholder_in(Str line)
{
    for (size_t open = 0; open < line.length; open++) {
        char c = line.data[open];
        if (c != '{' && c != '@' && c != '%')
            continue;
        size_t end = open + 1;
        while (end < line.length && (is_upper(line.data[end]) || is_digit(line.data[end]) || line.data[end] == '_'))
            end++;
        if (end - open > 2 && is_upper(line.data[open + 1]) && end < line.length &&
            line.data[end] == (c == '{' ? '}' : c))
            return line.data + open;
    }
    return NULL;
}

/* Braces inside a quoted string are text, as in an alert's annotations, unless the error is among them. */
static const char *directive_in(Str line, bool holds_error)
{
    const char *braces = str_find(line, "{{");
    braces = braces ? braces : str_find(line, "{%");
    Str content = str_trim(line);
    if (!braces && (str_starts_with(content, "${") || str_starts_with(content, "$(") || str_starts_with(content, "<%")))
        return holds_error ? content.data : NULL;
    if (str_starts_with(content, "#"))
        return NULL;
    if (!braces)
        return holds_error ? placeholder_in(line) : NULL;
    Str before = str_trim((Str){line.data, (size_t)(braces - line.data)});
    return holds_error || !before.length || strchr(":-", before.data[before.length - 1]) ? braces : NULL;
}

/* The parser stumbles over a no-break space on its line, or on the next. */
static const char *pasting_trace(Str previous, Str line)
{
    if (str_starts_with(line, "```"))
        return "this is a Markdown code fence; remove it, or rename the file to .md";
    Str both[] = {previous, line};
    for (size_t i = 0; i < COUNT_OF(both); i++)
        if (str_find(both[i], ":\xC2\xA0") || str_starts_with(str_trim(both[i]), "\xC2\xA0"))
            return "a no-break space (U+00A0) is used instead of a space on this line or the one above";
    return NULL;
}

BrokenDocument broken_document_examine(Str text, size_t error_offset)
{
    BrokenDocument broken = {0};
    broken.has_object_keys =
        kinds_named(text) && (after_key(text, "apiVersion").data || after_key(text, "metadata").data);
    size_t scalar_indent = SIZE_MAX; /* inside a block scalar, the indentation of its key */
    for (Str rest = text, previous = {"", 0}, line; str_next_line(&rest, &line); previous = line) {
        size_t start = (size_t)(line.data - text.data);
        bool holds_error = start <= error_offset && error_offset <= start + line.length;
        if (holds_error)
            broken.cause = pasting_trace(previous, line);
        Str content = str_trim(line);
        if (!content.length || (scalar_indent != SIZE_MAX && str_indent(line) > scalar_indent))
            continue;
        Str tail = str_slice(content, content.length - MIN(content.length, 3), content.length);
        scalar_indent = str_find(tail, " |") || str_find(tail, " >") ? str_indent(line) : SIZE_MAX;
        if (!broken.template_at)
            broken.template_at = directive_in(line, holds_error);
        broken.is_flattened |=
            holds_error && *content.data != '{' && str_find(line, "apiVersion: ") && str_find(line, "kind: ");
    }
    /* A template that was pasted onto one line is first of all on one line. */
    broken.template_at = broken.is_flattened ? NULL : broken.template_at;
    return broken;
}

/* "" unless it is whole, since the error may lie in this very value. */
static const char *name_after(Arena *arena, Str entry, const char *key)
{
    if (!str_starts_with(entry, key))
        return "";
    Str value = str_trim(str_slice(entry, strlen(key), entry.length));
    if (value.length > 2 && strchr("\"'", *value.data) && value.data[value.length - 1] == *value.data)
        value = str_slice(value, 1, value.length - 1);
    const char *name = str_copy(arena, value);
    return is_variable(name) || !name_fault(arena, name, NAME_SUBDOMAIN) ? name : "";
}

static void read_metadata_entry(Arena *arena, Str entry, Unseen *object)
{
    object->name = *object->name ? object->name : name_after(arena, str_trim(entry), "name:");
    object->namespace = *object->namespace ? object->namespace : name_after(arena, str_trim(entry), "namespace:");
}

/* `first` is what follows the key on its own line. */
static void read_metadata(Arena *arena, Str first, Str rest, Unseen *object)
{
    first = str_trim(first);
    if (str_starts_with(first, "{") && !memchr(first.data + 1, '{', first.length - 1)) {
        Strings entries = split(arena, text_before(arena, str_copy(arena, first) + 1, '}'), ',');
        for_each_ptr (const char, entry, entries)
            read_metadata_entry(arena, str_of(entry), object);
    }
    size_t indent = 0;
    for (Str line; str_next_line(&rest, &line) && (!line.length || !is_alnum(*line.data));) {
        indent = indent ? indent : str_indent(line);
        if (str_indent(line) == indent)
            read_metadata_entry(arena, line, object);
    }
}

Unseen broken_document_object(Arena *arena, Str text)
{
    Unseen object = {0, "", ""};
    size_t kind_lines = 0;
    for (Str rest = text, line; str_next_line(&rest, &line);) {
        if (str_starts_with(line, "kind:") && !kind_lines++)
            object.kinds = kinds_named(line);
        if (str_starts_with(line, "metadata:") && kind_lines <= 1)
            read_metadata(arena, after_key(line, "metadata"), rest, &object);
    }
    if (kind_lines == 1 && !str_find(text, "\nitems:"))
        return object;
    KindSet kinds = kinds_named(text);
    return (Unseen){kinds ? kinds : EVERY_KIND, "", ""};
}
