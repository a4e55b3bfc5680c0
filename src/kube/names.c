#include "kube/names.h"

enum { GENERATED_HASH_LENGTH = 10 };

const char *name_fault(Arena *arena, const char *name, NameForm form)
{
    size_t length = strlen(name), longest = form == NAME_SUBDOMAIN ? 253 : form == NAME_PORT ? 15 : 63;
    if (!length)
        return "is empty";
    if (length > longest)
        return format(arena, "has %zu characters, but at most %zu are allowed", length, longest);
    for (size_t i = 0; i < length; i++) {
        char c = name[i];
        if (is_lower(c) || is_digit(c))
            continue;
        if (c != '-' && (c != '.' || form != NAME_SUBDOMAIN))
            return form == NAME_SUBDOMAIN ? "must contain only lowercase letters, digits, '-' and '.'"
                                          : "must contain only lowercase letters, digits and '-'";
        if (!i || i + 1 == length || name[i - 1] == '.' || name[i + 1] == '.')
            return "must start and end with a letter or a digit";
    }
    if (form == NAME_PORT && (contains(name, "--") || strspn(name, "0123456789-") == length))
        return "must contain a letter, and must not have two hyphens in a row";
    return form == NAME_LABEL_WITH_LETTER && !is_lower(*name) ? "must start with a letter" : NULL;
}

const char *name_for_shell(Arena *arena, const char *name, const char *stand_in)
{
    return name_fault(arena, name, NAME_SUBDOMAIN) ? stand_in : name;
}

const char *label_value_fault(Arena *arena, const char *value)
{
    size_t length = strlen(value);
    if (length > 63)
        return format(arena, "has %zu characters, but at most 63 are allowed", length);
    for (size_t i = 0; i < length; i++)
        if (!is_alnum(value[i]) && (!strchr("-_.", value[i]) || !i || i + 1 == length))
            return "must contain only letters and digits, with '-', '_' and '.' between them";
    return NULL;
}

const char *qualified_name_fault(Arena *arena, const char *name)
{
    const char *slash = strchr(name, '/'), *last = slash ? slash + 1 : name;
    if (slash && name_fault(arena, text_before(arena, name, '/'), NAME_SUBDOMAIN))
        return "must have a lowercase domain before the '/'";
    return *last ? label_value_fault(arena, last) : "is empty";
}

bool is_variable(const char *text)
{
    for (const char *dollar = strchr(text, '$'); dollar; dollar = strchr(dollar + 1, '$'))
        if (dollar[1] == '{' || is_upper(dollar[1]))
            return true;
    return contains(text, "{{") || starts_with(text, "ENC[");
}

/* The length of the variable that the text starts with, or 0. */
static size_t variable_length(const char *text)
{
    if (starts_with(text, "{{") || starts_with(text, "${")) {
        size_t inside = strcspn(text, "}");
        return inside + strspn(text + inside, "}");
    }
    return *text == '$' && is_upper(text[1]) ? 1 + strspn(text + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") : 0;
}

bool name_could_be(const char *text, const char *name)
{
    const char *retry_text = NULL, *retry_name = NULL;
    while (*name || *text) {
        size_t skipped = variable_length(text);
        if (skipped) {
            retry_text = text += skipped;
            retry_name = name;
        } else if (*text && *text == *name) {
            text++, name++;
        } else if (retry_name && *retry_name) {
            text = retry_text;
            name = ++retry_name;
        } else {
            return false;
        }
    }
    return true;
}

bool is_placeholder(const char *text)
{
    if (contains(text, "$(") || (strchr(text, '<') && strchr(text, '>')))
        return true;
    /* No valid name has capitals, and a run of them is not a typo. */
    size_t run = 0;
    for (; *text && run < 4; text++)
        run = is_upper(*text) || (run && *text == '_') ? run + 1 : 0;
    return run == 4;
}

bool differs_by_affix(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b);
    if (a_length > b_length)
        return differs_by_affix(b, a);
    if (!a_length || a_length == b_length)
        return false;
    return (starts_with(b, a) && b[a_length] == '-') || (ends_with(b, a) && b[b_length - a_length - 1] == '-');
}

const char *without_generated_hash(Arena *arena, const char *name)
{
    const char *dash = strrchr(name, '-');
    bool is_hash = dash && strlen(dash + 1) == GENERATED_HASH_LENGTH &&
                   strspn(dash + 1, "2456789bcdfghkmt") == GENERATED_HASH_LENGTH;
    return is_hash ? str_copy(arena, (Str){name, (size_t)(dash - name)}) : name;
}
