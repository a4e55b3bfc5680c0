#include "diagnose/log_refusal.h"

#include "base/buffer.h"
#include "base/platform.h"
#include "kube/object.h"
#include "kube/secrets.h"

enum { LONGEST_FIELD = 320, LONGEST_VALUE_SHOWN = 253 };

/* From apimachinery's validation/field/errors.go. */
static const struct {
    const char *text;
    bool has_value;
} FIELD_ERRORS[] = {
    {": Invalid value", true},   {": Unsupported value", true}, {": Duplicate value", true}, {": Not found", true},
    {": Required value", false}, {": Forbidden", false},        {": Too long", false},       {": Too many", true},
};

/* ---- Fields ---- */

static bool is_field_character(char c)
{
    return is_name_character(c) || c == '[' || c == ']' || c == '/';
}

static Str take_field(Scan *scan)
{
    const char *start = scan->at;
    while (scan->at < scan->end && scan->at - start < LONGEST_FIELD && is_field_character(*scan->at))
        scan->at++;
    return between(start, scan->at);
}

static bool take_field_error(Scan *scan, bool *has_value)
{
    for (size_t i = 0; i < COUNT_OF(FIELD_ERRORS); i++) {
        *has_value = FIELD_ERRORS[i].has_value;
        if (take(scan, FIELD_ERRORS[i].text))
            return true;
    }
    *has_value = false;
    return false;
}

static bool starts_field_error(Scan scan)
{
    bool has_value;
    return scan.at < scan.end && is_lower(*scan.at) && take_field(&scan).length && take_field_error(&scan, &has_value);
}

/* The first that starts a word before `end`, else `end`. */
static const char *next_field_error(Scan scan, const char *end)
{
    for (; scan.at < end; scan.at++)
        if ((scan.at[-1] == ' ' || scan.at[-1] == '[') && starts_field_error(scan))
            return scan.at;
    return end;
}

Str first_refused_field(Str text)
{
    Scan scan = {.at = text.data, .end = text.data + text.length};
    scan.at = next_field_error(scan, scan.end);
    return take_field(&scan);
}

/* A string, a number, or an object as Go or JSON prints it. Empty if words follow at once, as in a retyped error. */
static Str take_value(Scan *scan)
{
    Scan value = *scan;
    if (!take(&value, ": "))
        return between(scan->at, scan->at);
    const char *start = value.at;
    bool is_quoted = false;
    for (int depth = 0; value.at < value.end && *value.at != '\n'; value.at++) {
        char c = *value.at;
        if (!is_quoted && !depth && strchr(":, ]}", c))
            break;
        is_quoted ^= c == '"';
        depth += is_quoted ? 0 : (c == '{' || c == '[') - (c == '}' || c == ']');
    }
    if (is_lower(*start) && *value.at == ' ')
        return between(scan->at, scan->at);
    scan->at = value.at;
    return between(start, value.at);
}

static bool may_hold_secret(Arena *arena, const ObjectSighting *seen)
{
    const char *field = str_copy(arena, seen->field);
    return str_equal(seen->kind_name, str_of("Secret")) || names_credential(arena, field) ||
           starts_with(field, "data") || contains_one_of(field, "Data .env .args .command annotations Header .url");
}

static bool is_plain_value(Str value)
{
    for (size_t i = 0; i < value.length; i++)
        if (!is_name_character(value.data[i]) && !strchr("\"[]/,* ", value.data[i]))
            return false;
    return value.length <= LONGEST_VALUE_SHOWN;
}

/* Up to what may be a printed object or a setting. */
static void put_reason(Buffer *shown, Str reason)
{
    Scan scan = {.at = reason.data, .end = reason.data + reason.length};
    put_str(shown, take_until(&scan, "{="));
    put(shown, scan.at < scan.end ? "..." : "");
}

static Str without_separator(Str reason, bool is_in_list)
{
    while (reason.length && strchr(", *", reason.data[reason.length - 1]))
        reason.length--;
    reason.length -= is_in_list && reason.length && reason.data[reason.length - 1] == ']';
    return reason;
}

/* `spec.x: Invalid value: "y": the reason`. `head` names the object, and is no part of the log. */
static void read_field_error(ObjectSearch *search, Scan *scan, ObjectSighting seen, const char *head, bool is_in_list)
{
    const char *start = scan->at;
    bool has_value = false;
    seen.field = take_field(scan);
    if (!take_field_error(scan, &has_value) && !(str_find(seen.field, ".") && *scan->at == ':')) {
        seen.field.length = 0;
        scan->at = start;
    }
    Str lead = between(start, scan->at), value = has_value ? take_value(scan) : between(scan->at, scan->at);
    const char *end = next_field_error(*scan, object_message_end(scan));
    Str reason = without_separator(between(scan->at, end), is_in_list);
    bool is_secret = may_hold_secret(search->scratch, &seen);

    Buffer shown = buffer_new(search->scratch);
    put(&shown, head);
    put_str(&shown, lead);
    if (value.length) {
        put(&shown, ": ");
        put_str(&shown, !is_secret && is_plain_value(value) ? value : str_of("<hidden>"));
    }
    if (!is_secret)
        put_reason(&shown, reason);
    seen.shown = buffer_str(&shown);
    seen.wording = str_of(format(search->scratch, "%s%s", head, str_copy(search->scratch, between(start, end))));
    seen.failure = str_starts_with(seen.field, "status.storedVersions") ? "stored-version" : "rejected";
    seen.read = between(start, end);
    scan->at = end;
    if (seen.read.length)
        object_search_add(search, &seen);
}

/* `Deployment.apps "x" is invalid: `, and one error, a list in brackets, or kubectl's list with stars. */
static void read_invalid_object(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    const char *quote = find_last_byte(scan->floor, '"', (size_t)(scan->start - scan->floor));
    Str kind = quote && follows(scan, quote, " ") ? word_before(scan, quote - 1) : (Str){"", 0}, group;
    if (!quote || !kind.length || !is_upper(*kind.data))
        return;
    ObjectSighting seen = {.kind_name = kind, .name = between(quote + 1, scan->start)};
    cut(kind, '.', &seen.kind_name, &group);
    Str head = between(kind.data, scan->at);
    const char *text = format(search->scratch, "%s ", str_copy(search->scratch, head));
    take(scan, " ");
    bool is_in_list = take(scan, "[");
    do {
        take(scan, "\n");
        take(scan, "* ");
        read_field_error(search, scan, seen, text, is_in_list);
    } while (starts_field_error(*scan) || (take(scan, "\n* ") && starts_field_error(*scan)));
    log_mark_read(head);
}

/* Without its object, only a path of several steps shows that it is the API server who speaks. */
static void read_lone_field_error(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    for (scan->at = scan->start; scan->at > scan->floor && is_field_character(scan->at[-1]);)
        scan->at--;
    bool is_in_list = take(scan, "[");
    Str field = between(scan->at, scan->start);
    if ((str_starts_with(field, "spec.") || str_starts_with(field, "metadata.") || str_starts_with(field, "status.") ||
         str_find(field, "].")) &&
        starts_field_error(*scan))
        read_field_error(search, scan, (ObjectSighting){0}, "", is_in_list);
}

/* ---- Decoding ---- */

static Str kind_handled_as(const Scan *scan)
{
    return name_before(scan, "handled as a ");
}

/* `unknown field "spec.x", duplicate field "spec.y"`, as an error or as a warning. */
static void read_strict_errors(ObjectSearch *search, Scan *scan, const void *context)
{
    const char *lead = context;
    Str kind = kind_handled_as(scan);
    for (const char *start = scan->start;; start = scan->at) {
        const char *fault = scan->at;
        if (!take(scan, "unknown field \"") && !take(scan, "duplicate field \""))
            return;
        ObjectSighting seen = {.failure = "rejected", .kind_name = kind, .field = take_field(scan)};
        if (!take(scan, "\""))
            return;
        const char *text = str_copy(search->scratch, between(fault, scan->at));
        seen.shown = str_of(format(search->scratch, "%s%s", lead, text));
        seen.wording = str_of(format(search->scratch, "strict decoding error: %s", text));
        take(scan, ", ");
        seen.read = between(start, scan->at);
        object_search_add(search, &seen);
    }
}

/* `cannot unmarshal string into Go struct field ServicePort.spec.ports.port of type int32` */
static void read_wrong_type(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    ObjectSighting seen = {.failure = "rejected", .kind_name = kind_handled_as(scan)};
    Str type;
    scan->end = object_message_end(scan);
    take_name(scan);
    if (take(scan, " "))
        take_name(scan); /* a number is printed too */
    if (!follows(scan, scan->at, "into"))
        take(scan, " into");
    if (!take(scan, " Go struct field ") || !cut(take_field(scan), '.', &type, &seen.field) || !take(scan, " of type "))
        return;
    take_field(scan);
    seen.read = between(scan->start, scan->at);
    object_search_add(search, &seen);
}

/* Any other reason, such as bad base64. */
static void read_undecodable(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    ObjectSighting seen = {.failure = "rejected", .kind_name = take_name(scan)};
    if (!take(scan, ": ") || !is_alnum(*scan->at))
        return;
    seen.read = between(scan->start, object_message_end(scan));
    scan->end = seen.read.data + seen.read.length;
    take_until(scan, "\"'{=");
    seen.shown = between(scan->start, scan->at);
    object_search_add(search, &seen);
}

/* ---- The same faults, as kubectl, Helm 3 and server-side apply word them ---- */

#define UNKNOWN_FIELD "strict decoding error: unknown field \"\""

/* `ValidationError(Service.spec): unknown field "x" in io.k8s.api.core.v1.ServiceSpec` */
static void read_validation_error(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    static const char *const faults[][2] = {
        {"): unknown field \"", UNKNOWN_FIELD},
        {"): missing required field \"", "Required value"},
        {"): invalid type for ", "json: cannot unmarshal it into Go struct field it of type it"},
    };
    ObjectSighting seen = {.failure = "rejected", .kind_name = take_field(scan), .field = {"", 0}};
    cut(seen.kind_name, '.', &seen.kind_name, &seen.field);
    for (size_t i = 0; i < COUNT_OF(faults) && !seen.wording.length; i++)
        seen.wording = str_of(take(scan, faults[i][0]) ? faults[i][1] : "");
    if (!seen.wording.length)
        return;
    bool names_key = scan->at[-1] == '"';
    Str key = take_field(scan);
    if (names_key && take(scan, "\""))
        seen.field = str_of(format(search->scratch, "%s%s%s", str_copy(search->scratch, seen.field),
                                   seen.field.length ? "." : "", str_copy(search->scratch, key)));
    seen.wording = str_of(
        format(search->scratch, "it is invalid: %s: %s", str_copy(search->scratch, seen.field), seen.wording.data));
    seen.read = between(scan->start, scan->at);
    object_search_add(search, &seen);
}

/* `Kind=Service): .spec.ports[port=443].x: field not declared in schema`. The keys of items may be any values. */
static void read_undeclared_field(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    const char *start = scan->start;
    while (start > scan->floor && !is_space(start[-1]))
        start--;
    if (*start != '.')
        return;
    Buffer field = buffer_new(search->scratch);
    for (Scan path = {.at = start + 1, .end = scan->start}; path.at < path.end; take(&path, "]")) {
        put_str(&field, take_until(&path, "["));
        take_until(&path, "]");
    }
    ObjectSighting seen = {.failure = "rejected",
                           .kind_name = name_before(scan, "Kind="),
                           .field = buffer_str(&field),
                           .read = between(start, scan->at),
                           .wording = str_of(UNKNOWN_FIELD)};
    seen.shown =
        str_of(format(search->scratch, ".%s%s", field.data, str_copy(search->scratch, between(scan->start, scan->at))));
    object_search_add(search, &seen);
}

/* ---- RBAC ---- */

/* `secrets "x" is forbidden: User "system:serviceaccount:ns:name" cannot update resource "secrets" in API group ""` */
static void read_forbidden(ObjectSearch *search, Scan *scan, const void *context)
{
    (void)context;
    ObjectSighting seen = {.failure = "forbidden"};
    const char *start = scan->start;
    if (follows(scan, start, "\"")) {
        seen.name = word_before(scan, start - 1);
        start = seen.name.data - (follows(scan, seen.name.data, " \"") ? 2 : 0);
    }
    scan->end = MIN(scan->end, scan->at + 2 * (size_t)LONGEST_FIELD);
    if (take(scan, "system:serviceaccount:") && take_name(scan).length && take(scan, ":"))
        seen.target = take_name(scan);
    take_until(scan, "\" ");
    if (!take(scan, "\" cannot ") || !take_name(scan).length || !take(scan, " resource \""))
        return;
    const char *resource = str_copy(search->scratch, take_field(scan));
    seen.kind_name = str_of(resource);
    for (Kind kind = KIND_OTHER + 1; kind < KIND_COUNT; kind++)
        if (equal(kind_info(kind)->resource, resource))
            seen.kind_name = str_of(kind_info(kind)->name);
    take(scan, "\"");
    if (take(scan, " in API group \"")) {
        take_name(scan);
        take(scan, "\"");
    }
    if (!take(scan, " at the cluster scope") && take(scan, " in the namespace \"")) {
        seen.namespace = take_name(scan);
        take(scan, "\"");
    }
    seen.read = between(word_before(scan, start).data, scan->at);
    object_search_add(search, &seen);
}

void log_find_refusals(ObjectSearch *search)
{
    static const char strict[] = "strict decoding error: ", warning[] = "Warning: ";
    object_search_each(search, str_of(strict), read_strict_errors, strict);
    object_search_each(search, str_of(warning), read_strict_errors, warning);
    object_search_each(search, str_of("ValidationError("), read_validation_error, NULL);
    object_search_each(search, str_of(": field not declared in schema"), read_undeclared_field, NULL);
    object_search_each(search, str_of("json: cannot unmarshal "), read_wrong_type, NULL);
    object_search_each(search, str_of("cannot be handled as a "), read_undecodable, NULL);
    object_search_each(search, str_of("\" is invalid:"), read_invalid_object, NULL);
    for (size_t i = 0; i < COUNT_OF(FIELD_ERRORS); i++)
        object_search_each(search, str_of(FIELD_ERRORS[i].text), read_lone_field_error, NULL);
    object_search_each(search, str_of(" is forbidden: User \""), read_forbidden, NULL);
}
