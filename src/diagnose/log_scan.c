#include "diagnose/log_scan.h"

Str between(const char *start, const char *end)
{
    return (Str){start, (size_t)(end - start)};
}

bool is_name_character(char c)
{
    return is_alnum(c) || c == '.' || c == '-' || c == '_';
}

bool take(Scan *scan, const char *text)
{
    bool found = str_starts_with(between(scan->at, scan->end), text);
    scan->at += found ? strlen(text) : 0;
    return found;
}

bool take_quote(Scan *scan)
{
    return take(scan, "\"\"") || take(scan, "\"") || take(scan, "'") || take(scan, "`");
}

Str take_until(Scan *scan, const char *stops)
{
    const char *start = scan->at;
    while (scan->at < scan->end && !strchr(stops, *scan->at))
        scan->at++;
    return between(start, scan->at);
}

Str take_name(Scan *scan)
{
    const char *start = scan->at;
    while (scan->at < scan->end && is_name_character(*scan->at))
        scan->at++;
    return between(start, scan->at);
}

Str word_before(const Scan *scan, const char *end)
{
    const char *start = end;
    while (start > scan->floor && (is_name_character(start[-1]) || start[-1] == '/'))
        start--;
    return between(start, end);
}

Str name_before(const Scan *scan, const char *lead)
{
    for (const char *at = scan->start; at > scan->floor && at[-1] != '\n'; at--) {
        if (at[-1] != lead[strlen(lead) - 1] || !follows(scan, at, lead) || word_before(scan, at - strlen(lead)).length)
            continue;
        Scan name = {.at = at, .end = scan->start};
        return take_name(&name);
    }
    return between(scan->start, scan->start);
}

bool follows(const Scan *scan, const char *at, const char *text)
{
    return (size_t)(at - scan->floor) >= strlen(text) && starts_with(at - strlen(text), text);
}

bool cut(Str text, char separator, Str *before, Str *after)
{
    const char *at = text.length ? memchr(text.data, separator, text.length) : NULL;
    if (at) {
        *before = between(text.data, at);
        *after = between(at + 1, text.data + text.length);
    }
    return at;
}

const char *message_end(const Scan *scan)
{
    bool is_open = false;
    for (const char *at = scan->at; at < scan->end; at++) {
        if (*at != '"' || (at > scan->at && at[-1] == '"'))
            continue;
        if (!is_open && at > scan->at && !strchr(" (=", at[-1]))
            return at;
        is_open = !is_open;
    }
    return scan->end;
}
