#include "kube/secrets.h"

#include "base/platform.h"

static void hide_comment_after(Source *source, uint32_t offset)
{
    const char *text = source->text.data;
    if (!offset || text[offset - 1] == '\n')
        return;
    offset += (uint32_t)strspn(text + offset, " \t:,[]{}");
    if (text[offset] == '#')
        source_hide(source, (Range){offset, offset + (uint32_t)strcspn(text + offset, "\r\n")});
}

void secret_hide_value(Node value)
{
    source_hide(value.source, value.range);
    hide_comment_after(value.source, value.range.end);
}

static void hide_comments(Node node)
{
    if (node.style == STYLE_INDIRECT)
        return;
    hide_comment_after(node.source, node.key_range.end);
    hide_comment_after(node.source, node.range.end);
    for_each_item (item, node)
        hide_comments(item);
    for_each_entry (entry, node)
        hide_comments(entry);
}

static void hide_values(Node node)
{
    if (node.kind == NODE_MAP && node.style != STYLE_INDIRECT) {
        for_each_entry (entry, node)
            secret_hide_value(entry);
    } else if (node_is_set(node)) {
        secret_hide_value(node);
    }
}

static bool has_indirect_value(Node map)
{
    for_each_entry (entry, map)
        if (entry.style == STYLE_INDIRECT)
            return true;
    return map.style == STYLE_INDIRECT;
}

static void hide_secret(Node root, Range document)
{
    hide_comments(root);
    for_each_entry (entry, root) {
        if (is_one_of(entry.key, "apiVersion kind metadata type immutable"))
            continue;
        hide_values(entry);
        if (has_indirect_value(entry)) /* an alias is written somewhere else in the document */
            source_hide(root.source, document);
    }
    hide_values(node_get(node_at(root, "metadata.annotations"), "kubectl.kubernetes.io/last-applied-configuration"));
}

/* `: Secret`, however it is spaced or quoted. */
static bool has_secret_as_value(Str text)
{
    Str rest = text;
    for (const char *at; (at = str_find(rest, "Secret"));) {
        rest = str_slice(rest, (size_t)(at - rest.data) + 1, rest.length);
        while (at > text.data && (is_space(at[-1]) || at[-1] == '"' || at[-1] == '\''))
            at--;
        if (at > text.data && at[-1] == ':')
            return true;
    }
    return false;
}

/* A stray `---` can part the values of a Secret from its kind. */
static bool follows_secret(const Source *source, Range document)
{
    return str_find(str_slice(source->text, document.start - MIN(document.start, 4096), document.start), "Secret");
}

static void hide_in_kustomization(Node node)
{
    bool patches_secret = equal(text_at(node, "target.kind"), "Secret");
    for_each_item (item, node)
        hide_in_kustomization(item);
    for_each_entry (entry, node) {
        if (equal(entry.key, "literals") || (patches_secret && equal(entry.key, "patch")))
            secret_hide_value(entry);
        else
            hide_in_kustomization(entry);
    }
    if (contains_one_of(node_text(node), "literals: /stringData") || holds_credential(node_text(node)))
        secret_hide_value(node);
}

/* A patch, a values file, or a Secret whose kind is misspelt. */
static void hide_without_kind(Node root, Range document)
{
    if (node_is_set(node_get(root, "data")) || node_is_set(node_get(root, "stringData")) ||
        (root.kind == NODE_MAP && follows_secret(root.source, document)))
        hide_secret(root, document);
    for_each_item (operation, root)
        if (starts_with(text_at(operation, "path"), "/data") || starts_with(text_at(operation, "path"), "/stringData"))
            hide_values(node_get(operation, "value"));
    if (node_is_set(root))
        credentials_hide(root.source->arena, root);
}

void secrets_hide(Node root, const char *kind_name, Range document)
{
    if (equal_ignoring_case(kind_name, "Secret"))
        hide_secret(root, document);
    if (!*kind_name)
        hide_without_kind(root, document);
    if (!*kind_name || is_one_of(kind_name, "Kustomization Component SecretGenerator ConfigMapGenerator"))
        hide_in_kustomization(root);
}

void secrets_hide_unparsed(Source *source, Range document)
{
    static const char *const signs[] = {"kind: secret", "kind Secret", "\"Secret\"",  "'Secret'", " Secret\n",
                                        " Secret\r",    "stringData",  "PRIVATE KEY", "literals", "path: /data/"};
    Str text = str_slice(source->text, document.start, document.end);
    bool suspect = !str_find(text, "kind") && follows_secret(source, document);
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        suspect |= str_find(text, signs[i]) != NULL;
    if (suspect || has_secret_as_value(text))
        source_hide(source, document);
}

typedef struct {
    Str key, value; /* without a key, all of the line is its value */
} LineParts;

static LineParts split_line(Str line)
{
    line = str_trim(line);
    while (str_starts_with(line, "- "))
        line = str_trim(str_slice(line, 2, line.length));
    size_t length = 0;
    while (length < line.length && (is_alnum(line.data[length]) || strchr("-_./", line.data[length])))
        length++;
    Str rest = str_slice(line, length, line.length);
    if (!str_starts_with(rest, ": ") && !str_equal(rest, str_of(":")))
        return (LineParts){{"", 0}, line};
    return (LineParts){{line.data, length}, str_trim(str_slice(rest, 1, rest.length))};
}

static void hide_text(Source *source, Str text)
{
    uint32_t start = (uint32_t)(text.data - source->text.data);
    source_hide(source, (Range){start, start + (uint32_t)text.length});
}

void secrets_hide_all_values(Source *source)
{
    for (Str rest = source->text, line; str_next_line(&rest, &line);)
        hide_text(source, split_line(line).value);
}

void credentials_hide_unparsed(Source *source, Range document)
{
    Arena scratch = {0};
    bool follows_name = false;
    for (Str rest = str_slice(source->text, document.start, document.end), line; str_next_line(&rest, &line);) {
        LineParts parts = split_line(line);
        const char *key = str_copy(&scratch, parts.key), *value = str_copy(&scratch, parts.value);
        if (names_credential(&scratch, *value == '-' ? text_before(&scratch, value, '=') : key) ||
            holds_credential(value) || (follows_name && equal(key, "value")))
            hide_text(source, parts.value);
        follows_name = equal(key, "name") && names_credential(&scratch, value);
    }
    arena_free(&scratch);
}

bool names_credential(Arena *arena, const char *name)
{
    const char *lower = lower_case(arena, name);
    if (contains_one_of(lower, "name ref file path dir automount ca-from"))
        return false;
    return contains_one_of(lower, "passw passphrase token credential secret apikey api-key api_key privatekey "
                                  "private-key private_key accesskey access-key access_key");
}

bool holds_credential(const char *value)
{
    const char *scheme = strstr(value, "://");
    if (scheme && memchr(scheme + 3, '@', strcspn(scheme + 3, "/ \n")))
        return true;
    if (strcasestr(value, "password:") || strcasestr(value, "password="))
        return true;
    if (contains(value, "^^^^^^") || (contains_one_of(value, "data stringData") && has_secret_as_value(str_of(value))))
        return true;
    /* "PRIVATE KEY" in base64, at each of its three alignments. */
    return contains(value, "PRIVATE KEY") || contains_one_of(value, "UFJJVkFURSBLRV BSSVZBVEUgS0VZ QUklWQVRFIEtFW");
}

/* A switch, or a path in lower case, which no generated password is. */
static bool is_harmless(const char *value)
{
    bool is_path =
        *value == '/' && strchr(value + 1, '/') && !value[strspn(value, "abcdefghijklmnopqrstuvwxyz0123456789/._-")];
    return is_path || equal_ignoring_case(value, "true") || equal_ignoring_case(value, "false");
}

static bool is_flag(const char *text)
{
    return *text == '-' && !is_space(text[1]);
}

static void hide_unless_harmless(Node value)
{
    if (node_is_set(value) && !is_harmless(node_text(value)))
        secret_hide_value(value);
}

static void hide_if_credential(Arena *arena, Node string)
{
    bool has_flag = is_flag(string.text) && strchr(string.text, '=');
    if (holds_credential(string.text) || (has_flag && !is_harmless(text_after(string.text, '=')) &&
                                          names_credential(arena, text_before(arena, string.text, '='))))
        secret_hide_value(string);
    else if (names_credential(arena, string.key))
        hide_unless_harmless(string);
}

void credentials_hide(Arena *arena, Node node)
{
    /* Labels are for all to read, and a schema only describes values. */
    if (is_one_of(node.key, "labels matchLabels selector nodeSelector openAPIV3Schema"))
        return;
    if (node.kind == NODE_STRING)
        hide_if_credential(arena, node);
    if (node_is(node_get(node, "kind"), "Secret") && node_is_set(node_get(node, "data")))
        hide_secret(node, node.range);
    if (equal(node.key, "stringData"))
        hide_values(node);
    bool follows_flag = false;
    for_each_item (item, node) {
        if (follows_flag && *node_text(item) != '-')
            hide_unless_harmless(item);
        follows_flag = is_flag(node_text(item)) && !strchr(item.text, '=') && names_credential(arena, item.text);
        credentials_hide(arena, item);
    }
    for_each_entry (entry, node) {
        bool is_named = equal(entry.key, "value") && names_credential(arena, text_at(node, "name"));
        if (is_named || (entry.kind == NODE_INTEGER && names_credential(arena, entry.key)))
            hide_unless_harmless(entry);
        credentials_hide(arena, entry);
    }
}

const char *url_without_credentials(Arena *arena, const char *url)
{
    const char *scheme = strstr(url, "://"), *host = scheme ? scheme + strlen("://") : url;
    /* A password may hold a slash that was not escaped, so a colon that no port follows starts one. */
    const char *colon = *host == '[' ? NULL : memchr(host, ':', strcspn(host, "/@"));
    bool has_password = colon && colon[1 + strspn(colon + 1, "0123456789")] != '/';
    const char *user_end =
        scheme || has_password ? find_last_byte(host, '@', strcspn(host, has_password ? "" : "/")) : NULL;
    const char *rest = user_end ? user_end + 1 : host;
    size_t length = starts_with(text_after(rest, '?'), "ref=") ? strcspn(rest, "&") : strcspn(rest, "?");
    return format(arena, "%.*s%.*s", (int)(host - url), url, (int)length, rest);
}
