#include "kube/text_limits.h"

#include "kube/names.h"

#include <arpa/inet.h>

static bool holds_only(const char *text, const char *others)
{
    while (is_alnum(*text) || (*text && strchr(others, *text)))
        text++;
    return !*text;
}

static const char *range_fault(Arena *arena, Strings bounds, Node scalar)
{
    int64_t low = strtoll(bounds.items[0], NULL, 10), value = node_integer(scalar, low);
    if (bounds.count == 1)
        return value < low ? format(arena, "must be at least %s", bounds.items[0]) : NULL;
    return value < low || value > strtoll(bounds.items[1], NULL, 10)
               ? format(arena, "must be between %s and %s", bounds.items[0], bounds.items[1])
               : NULL;
}

static const char *start_fault(Arena *arena, Strings starts, const char *text)
{
    for_each_ptr (const char, start, starts)
        if (starts_with(text, start))
            return NULL;
    return format(arena, "must start with \"%s\"", join(arena, starts, "\" or \""));
}

static const char *api_version_fault(Arena *arena, const char *text)
{
    const char *slash = strchr(text, '/');
    const char *fault =
        slash && slash != text ? name_fault(arena, text_before(arena, text, '/'), NAME_SUBDOMAIN) : NULL;
    return fault || name_fault(arena, slash ? slash + 1 : text, NAME_LABEL_WITH_LETTER) ? "must be GROUP/VERSION"
                                                                                        : NULL;
}

static bool is_address(const char *text)
{
    struct in6_addr address;
    return inet_pton(strchr(text, ':') ? AF_INET6 : AF_INET, text, &address) == 1;
}

static bool is_address_range(Arena *arena, const char *text)
{
    int bits;
    return is_address(text_before(arena, text, '/')) && parse_count(text_after(text, '/'), &bits) &&
           bits <= (strchr(text, ':') ? 128 : 32);
}

/* With no display name, quotes or comment. */
static bool is_bare_email(const char *text)
{
    const char *at = strchr(text, '@');
    return at && at != text && at[1] && !strchr(at + 1, '@') && !strpbrk(text, " <>\"(),;") && !contains(text, "..");
}

static bool is_object_identifier(Arena *arena, const char *text)
{
    Strings parts = split(arena, text, '.');
    for_each_ptr (const char, part, parts)
        if (!*part || part[strspn(part, "+-0123456789")])
            return false;
    return true;
}

static bool is_variable_name(const char *text)
{
    while (*text >= ' ' && *text <= '~' && *text != '=')
        text++;
    return !*text;
}

static const char *name_limit_fault(Arena *arena, const char *limit, const char *text)
{
    static const char *const forms[] = {[NAME_LABEL] = "label",
                                        [NAME_LABEL_WITH_LETTER] = "label-with-letter",
                                        [NAME_SUBDOMAIN] = "subdomain",
                                        [NAME_PORT] = "port-name"};
    for (size_t form = 0; form < COUNT_OF(forms); form++)
        if (equal(limit, forms[form]))
            return name_fault(arena, text, (NameForm)form);
    if (equal(limit, "kind"))
        return name_fault(arena, lower_case(arena, text), NAME_LABEL_WITH_LETTER) ? "must be a word such as Widget"
                                                                                  : NULL;
    if (equal(limit, "qualified-name"))
        return qualified_name_fault(arena, text);
    if (equal(limit, "label-value"))
        return label_value_fault(arena, text);
    return equal(limit, "api-version") ? api_version_fault(arena, text) : NULL;
}

static const char *form_fault(Arena *arena, const char *limit, const char *text)
{
    bool is_dots = is_one_of(text, ". ..");
    Str trimmed = str_trim(str_of(text));
    if (equal(limit, "not-blank") && !trimmed.length)
        return "must not be blank";
    if (equal(limit, "one-line") && memchr(trimmed.data, '\n', trimmed.length))
        return "must not have a line break";
    if (equal(limit, "has-dot") && !strchr(text, '.'))
        return "must be a domain with at least one dot";
    if (equal(limit, "identifier") && (is_digit(*text) || !holds_only(text, "_")))
        return "must be a CEL identifier";
    if (equal(limit, "variable-name") && !is_variable_name(text))
        return "must contain only printable ASCII characters other than '='";
    if (equal(limit, "data-key") &&
        (is_dots || starts_with(text, "..") || !holds_only(text, "-_.") || strlen(text) > 253))
        return "must contain only letters, digits, '-', '_' and '.'";
    if (equal(limit, "path-step") && (is_dots || strpbrk(text, "/%")))
        return "must not be '.' or '..', or contain '/' or '%'";
    if (equal(limit, "relative-path") && (*text == '/' || strings_contain(split(arena, text, '/'), "..")))
        return "must be a relative path without '..'";
    if (equal(limit, "cidr") && !is_address_range(arena, text))
        return "must be a CIDR range such as 10.0.0.0/8";
    if (equal(limit, "email") && !is_bare_email(text))
        return "must be a plain email address";
    if (equal(limit, "oid") && !is_object_identifier(arena, text))
        return "must be numbers separated by dots";
    return name_limit_fault(arena, limit, text);
}

const char *text_limit_fault(Arena *arena, const char *limit, Strings operands, Node scalar)
{
    const char *text = node_text(scalar);
    if (!*text)
        return equal(limit, "filled") ? "must not be empty" : NULL;
    if (scalar.kind != NODE_STRING)
        return equal(limit, "range") ? range_fault(arena, operands, scalar) : NULL;
    if (equal(limit, "one-of"))
        return strings_contain(operands, text) ? NULL : format(arena, "must be one of %s", join(arena, operands, ", "));
    if (equal(limit, "starts"))
        return start_fault(arena, operands, text);
    if (equal(limit, "address"))
        return strings_contain(operands, text) || is_address(text) ? NULL : "must be an IP address";
    return form_fault(arena, limit, text);
}
