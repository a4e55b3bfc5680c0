#include "render/redact.h"

#include "base/base64.h"
#include "kube/manifest.h"
#include "kube/secrets.h"

/* A variable, so that rules take the value as unknown. */
static const char STAND_IN[] = "\"${hidden}\"";

static Manifest *read_text(Arena *scratch, Str text)
{
    Source *source = source_from_text(scratch, "", text);
    return manifest_read(scratch, source, stream_parse(scratch, source, (ParseOptions){.fast_path = true}), true);
}

static bool is_certificate_only(Arena *scratch, Str written)
{
    Str text = str_trim(written), decoded;
    if (text.length > 2 && (*text.data == '"' || *text.data == '\''))
        text = str_slice(text, 1, text.length - 1);
    else if (text.length && *text.data == '|' && !str_find(text, "-----"))
        text = str_of(replace_all(scratch, text_after(str_copy(scratch, text), '\n'), " ", ""));
    if (base64_decode(scratch, text, &decoded))
        text = decoded;
    const char *begin = str_find(text, "-----BEGIN CERTIFICATE-----");
    return begin && !str_find(text, "PRIVATE KEY") && strspn(text.data, "|+- \r\n") >= (size_t)(begin - text.data) &&
           !memchr(text.data, ':', text.length);
}

static void hide_all(Arena *scratch, const Manifest *manifest)
{
    for_each_ptr (Object, object, manifest->objects) {
        if (object->kind != KIND_CRD)
            credentials_hide(scratch, object->root);
        if (object->kind != KIND_CONFIG_MAP)
            continue;
        for_each_entry (entry, node_get(object->root, "data"))
            source_hide(entry.source, entry.range);
        for_each_entry (entry, node_get(object->root, "binaryData"))
            source_hide(entry.source, entry.range);
    }
    source_settle_secrets(manifest->source);
}

/* Whether a Secret's password is also written where nothing marks it as one, as in a probe's command. */
static bool repeats_password(Arena *scratch, const Manifest *manifest, Str redacted)
{
    enum { SHORTEST_PASSWORD = 6, MOST_SEARCHES = 256 };
    Strings passwords = {0};
    for_each_ptr (Object, object, manifest->objects) {
        if (object->kind != KIND_SECRET)
            continue;
        Str decoded;
        for_each_entry (entry, node_get(object->root, "data"))
            if (names_credential(scratch, entry.key) && base64_decode(scratch, str_of(node_text(entry)), &decoded))
                vec_push(scratch, passwords, str_copy(scratch, decoded));
        for_each_entry (entry, node_get(object->root, "stringData"))
            if (names_credential(scratch, entry.key))
                vec_push(scratch, passwords, node_text(entry));
    }
    for_each_ptr (const char, password, passwords)
        if (passwords.count > MOST_SEARCHES || (strlen(password) >= SHORTEST_PASSWORD && str_find(redacted, password)))
            return true;
    return false;
}

bool redact_output(Arena *arena, Str *text)
{
    Arena scratch = {0};
    const Manifest *before = read_text(&scratch, *text);
    hide_all(&scratch, before);
    Str original = before->source->text;
    Buffer result = buffer_new(arena);
    uint32_t copied = 0;
    for_each (const Range, secret, before->source->secrets) {
        Str value = str_slice(original, secret->start, secret->end);
        if (!value.length || is_certificate_only(&scratch, value))
            continue;
        put_str(&result, str_slice(original, copied, secret->start));
        put(&result, STAND_IN);
        put(&result, value.data[value.length - 1] == '\n' ? "\n" : "");
        copied = secret->end;
    }
    put_str(&result, str_slice(original, copied, original.length));
    const Manifest *after = copied ? read_text(&scratch, buffer_str(&result)) : before;
    bool is_sure = !stream_first_error(&before->stream) && !stream_first_error(&after->stream) &&
                   after->objects.count == before->objects.count;
    bool is_safe = is_sure && !repeats_password(&scratch, before, buffer_str(&result));
    arena_free(&scratch);
    if (is_sure)
        *text = buffer_str(&result);
    return is_safe;
}
