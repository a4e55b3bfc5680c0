#include "kube/secrets.h"

static void hide_values(Node node)
{
    if (node.kind == NODE_MAP && node.style != STYLE_INDIRECT) {
        for_each_entry (entry, node)
            source_hide(entry.source, entry.range);
    } else if (node_is_set(node)) {
        source_hide(node.source, node.range);
    }
}

static bool has_indirect_value(Node map)
{
    for_each_entry (entry, map)
        if (entry.style == STYLE_INDIRECT)
            return true;
    return map.style == STYLE_INDIRECT;
}

void secrets_hide(Node root, const char *kind_name, Range document)
{
    if (*kind_name && !equal_ignoring_case(kind_name, "Secret"))
        return;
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

void secrets_hide_unparsed(Source *source, Range document)
{
    static const char *const signs[] = {"kind: secret", "kind Secret", "\"Secret\"", "'Secret'",
                                        " Secret\n",    " Secret\r",   "stringData", "PRIVATE KEY"};
    Str text = str_slice(source->text, document.start, document.end);
    /* A stray `---` can part the values of a Secret from its kind. */
    bool suspect =
        !str_find(text, "kind") &&
        str_find(str_slice(source->text, document.start - MIN(document.start, 4096), document.start), "Secret");
    for (size_t i = 0; i < COUNT_OF(signs); i++)
        suspect |= str_find(text, signs[i]) != NULL;
    if (suspect || has_secret_as_value(text))
        source_hide(source, document);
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
    /* "PRIVATE KEY" in base64, at each of its three alignments. */
    return contains(value, "PRIVATE KEY") || contains_one_of(value, "UFJJVkFURSBLRV BSSVZBVEUgS0VZ QUklWQVRFIEtFW");
}

void credentials_hide(Arena *arena, Node node)
{
    if (node.kind == NODE_STRING) {
        bool is_flag = *node.text == '-' && strchr(node.text, '=');
        if (holds_credential(node.text) ||
            names_credential(arena, is_flag ? text_before(arena, node.text, '=') : node.key))
            source_hide(node.source, node.range);
        return;
    }
    bool follows_flag = false;
    for_each_item (item, node) {
        if (follows_flag && *node_text(item) != '-')
            source_hide(item.source, item.range);
        follows_flag = *node_text(item) == '-' && !strchr(item.text, '=') && names_credential(arena, item.text);
        credentials_hide(arena, item);
    }
    for_each_entry (entry, node) {
        bool is_named = equal(entry.key, "value") && names_credential(arena, text_at(node, "name"));
        if (is_named || (entry.kind == NODE_INTEGER && names_credential(arena, entry.key)))
            source_hide(entry.source, entry.range);
        credentials_hide(arena, entry);
    }
}
