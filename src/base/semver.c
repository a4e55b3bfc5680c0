#include "base/semver.h"

#include "base/buffer.h"

static const char DIGITS[] = "0123456789";

static bool read_number(const char **at, uint64_t *number)
{
    const char *start = *at;
    for (*number = 0; is_digit(**at); ++*at)
        if (__builtin_mul_overflow(*number, 10, number) || __builtin_add_overflow(*number, **at - '0', number))
            return false;
    return *at > start && (*start != '0' || *at == start + 1);
}

/* Words with dots between them, after the `-` or `+` at which it starts. */
static bool skip_identifiers(const char **at, bool are_ordered)
{
    do {
        const char *start = ++*at;
        while (is_alnum(**at) || **at == '-')
            ++*at;
        bool is_number = start + strspn(start, DIGITS) == *at;
        if (*at == start || (are_ordered && is_number && !read_number(&start, &(uint64_t){0})))
            return false;
    } while (**at == '.');
    return true;
}

bool semver_parse(const char *text, Semver *version)
{
    *version = (Semver){.prerelease = {"", 0}};
    for (size_t i = 0; i < COUNT_OF(version->numbers); i++)
        if ((i && *text++ != '.') || !read_number(&text, &version->numbers[i]))
            return false;
    if (*text == '-') {
        const char *start = text + 1;
        if (!skip_identifiers(&text, true))
            return false;
        version->prerelease = (Str){start, (size_t)(text - start)};
    }
    return (*text != '+' || skip_identifiers(&text, false)) && !*text;
}

static Str next_identifier(Str *rest)
{
    const char *dot = memchr(rest->data, '.', rest->length);
    Str first = {rest->data, dot ? (size_t)(dot - rest->data) : rest->length};
    *rest = str_slice(*rest, first.length + (dot != NULL), rest->length);
    return first;
}

/* A number is lower than a word. */
static int compare_identifiers(Str a, Str b)
{
    bool a_is_word = strspn(a.data, DIGITS) < a.length, b_is_word = strspn(b.data, DIGITS) < b.length;
    if (a_is_word != b_is_word)
        return COMPARE(a_is_word, b_is_word);
    int order = !a_is_word && a.length != b.length ? 0 : memcmp(a.data, b.data, MIN(a.length, b.length));
    return order ? COMPARE(order, 0) : COMPARE(a.length, b.length);
}

int semver_compare_prereleases(Str first, Str second)
{
    if (!first.length || !second.length)
        return COMPARE(!first.length, !second.length);
    while (first.length && second.length) {
        int order = compare_identifiers(next_identifier(&first), next_identifier(&second));
        if (order)
            return order;
    }
    return COMPARE(first.length, second.length);
}

int semver_compare(const Semver *a, const Semver *b)
{
    for (size_t i = 0; i < COUNT_OF(a->numbers); i++)
        if (a->numbers[i] != b->numbers[i])
            return COMPARE(a->numbers[i], b->numbers[i]);
    return semver_compare_prereleases(a->prerelease, b->prerelease);
}

/* A space after a sign does not end a term. The library loses a term of one character. */
static Strings split_terms(Arena *arena, const char *text)
{
    Strings terms = {0};
    Buffer term = buffer_new(arena);
    for (const char *at = text;; at++) {
        if (*at && *at != ' ') {
            put_char(&term, *at);
        } else if (!*at || !term.length || !strchr("<>=", term.data[term.length - 1])) {
            if (term.length > 1)
                vec_push(arena, terms, copy_text(arena, term.data));
            buffer_truncate(&term, 0);
        }
        if (!*at)
            return terms;
    }
}

static bool add_bound(Arena *arena, const char *sign, Semver version, SemverRange *range)
{
    bool is_not = is_one_of(sign, "! !="), is_equal = !*sign || is_one_of(sign, "= ==");
    SemverBound bound = {
        version, {is_not || *sign == '<', is_equal || is_one_of(sign, "<= >="), is_not || *sign == '>'}, false};
    vec_push(arena, *range, bound);
    return is_not || is_equal || is_one_of(sign, "< <= > >=");
}

static const char *replace_first(Arena *arena, const char *text, const char *old, const char *replacement)
{
    const char *at = strstr(text, old);
    return at ? format(arena, "%.*s%s%s", (int)(at - text), text, replacement, at + strlen(old)) : text;
}

/* `1.2.x` reaches from 1.2.0 to below 1.3.0. The library reads `1.x.x` as `1.0.x`, and `!=1.2.x` as nothing. */
static bool add_wildcard(Arena *arena, const char *sign, const char *text, SemverRange *range)
{
    size_t parts = split(arena, text, '.').count;
    const char *flat = replace_first(arena, replace_first(arena, text, ".x.x", ".x"), ".x", ".0");
    Semver first;
    if (!semver_parse(split(arena, flat, '.').count == 2 ? format(arena, "%s.0", flat) : flat, &first))
        return false;
    bool is_not = is_one_of(sign, "! !="), is_equal = !*sign || is_one_of(sign, "= ==");
    if (!is_not && !is_equal && !is_one_of(sign, "> <="))
        return add_bound(arena, is_one_of(sign, "< >=") ? sign : "", first, range);
    if (!ends_with(text, ".x") || parts > COUNT_OF(first.numbers))
        return false;
    Semver next = first;
    next.numbers[parts - 2]++;
    if (is_not || is_equal)
        add_bound(arena, is_not ? "<" : ">=", first, range);
    return add_bound(arena, is_not || *sign == '>' ? ">=" : "<", next, range);
}

static bool add_term(Arena *arena, const char *term, SemverRange *range)
{
    const char *text = term + strcspn(term, DIGITS), *sign = str_copy(arena, (Str){term, (size_t)(text - term)});
    Semver version;
    if (strchr(term, 'x'))
        return add_wildcard(arena, sign, text, range);
    return semver_parse(text, &version) && add_bound(arena, sign, version, range);
}

SemverRange semver_parse_range(Arena *arena, const char *text)
{
    SemverRange range = {0};
    bool is_after_or = true;
    Strings terms = split_terms(arena, text);
    for_each_ptr (const char, term, terms) {
        size_t first = range.count;
        bool is_or = equal(term, "||");
        if (is_or ? is_after_or : !add_term(arena, term, &range))
            return (SemverRange){0};
        if (!is_or)
            range.items[first].starts_alternative = is_after_or;
        is_after_or = is_or;
    }
    return is_after_or ? (SemverRange){0} : range;
}

bool semver_in_range(const Semver *version, SemverRange range)
{
    bool meets_all = false;
    for_each (const SemverBound, bound, range) {
        if (bound->starts_alternative && meets_all)
            return true;
        meets_all =
            (meets_all || bound->starts_alternative) && bound->allows[semver_compare(version, &bound->version) + 1];
    }
    return meets_all;
}
