#include "diagnose/log_predicted.h"

#include "base/buffer.h"
#include "base/platform.h"
#include "diagnose/failure.h"
#include "diagnose/prediction.h"
#include "kube/secrets.h"

enum { LONGEST_NAME = 320, MOST_WORDS_SHOWN = 6 };

typedef struct {
    const char *pattern, *failure;
    size_t order;
} Sought;

/* ---- The object that a line is about ---- */

/* As `kubectl get events`, `kubectl logs --prefix` and OLM's log name it. */
static void read_object_before(const Scan *scan, ObjectSighting *seen)
{
    static const char *const leads[][2] = {
        {"pod/", "Pod"},
        {"replicaset/", "ReplicaSet"},
        {"deployment/", "Deployment"},
        {"certificate/", "Certificate"},
        {"issuer/", "Issuer"},
        {"clusterissuer/", "ClusterIssuer"},
        {"clusterserviceversion/", "ClusterServiceVersion"},
        {"csv=", "ClusterServiceVersion"},
    };
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        Str name = name_before(scan, leads[i][0]);
        if (name.length && (!seen->name.length || name.data > seen->name.data)) {
            seen->name = name;
            seen->kind_name = str_of(leads[i][1]);
        }
    }
}

/* OLM's log has the name after the message, and a list of events has it after the reason. */
static void read_csv_after(Scan scan, ObjectSighting *seen)
{
    static const char *const leads[] = {" csv=", " clusterserviceversion/"};
    scan.end = MIN(scan.end, scan.at + LONGEST_NAME);
    Str rest = take_until(&scan, "\n");
    for (size_t i = 0; i < COUNT_OF(leads); i++) {
        scan.at = str_find(rest, leads[i]);
        if (scan.at && take(&scan, leads[i])) {
            seen->kind_name = str_of("ClusterServiceVersion");
            seen->name = take_name(&scan);
        }
    }
}

/* ---- What a pattern's stars stand for ---- */

static Str last_quoted(Str text)
{
    Str last = {"", 0}, before, inside;
    while (cut(text, '"', &before, &text) && cut(text, '"', &inside, &text))
        last = inside.length && !str_find(inside, " ") && is_alnum(*inside.data) ? inside : last;
    return last;
}

/* Of `namespace/name` the name, and of `host:port` the port. A number, a kind or a list names nothing. */
static Str name_in(Arena *arena, Str capture)
{
    const char *word = str_copy(arena, str_trim(capture));
    int number;
    if (!*word || word[strcspn(word, " \",")] || parse_count(word, &number) || is_one_of(word, "secret config"))
        return (Str){"", 0};
    const char *cut_at = *word == '/' ? NULL : strrchr(word, strchr(word, ':') ? ':' : '/');
    return str_of(cut_at ? cut_at + 1 : word);
}

static Str target_of(Arena *arena, const PatternMatch *match)
{
    Str target = last_quoted(match->text);
    for (size_t i = 0; i < match->capture_count && !target.length; i++)
        target = name_in(arena, match->captures[i]);
    return target;
}

/* A name, a path or a few plain words. Anything else may be a value. */
static bool is_safe_to_show(Arena *arena, Str capture)
{
    size_t words = 1;
    for (size_t i = 0; i < capture.length; i++) {
        words += capture.data[i] == ' ';
        if (!is_name_character(capture.data[i]) && !strchr(" /:\"[]*", capture.data[i]))
            return false;
    }
    return words == 1 || (words <= MOST_WORDS_SHOWN && !str_find(capture, ": ") && !str_find(capture, "Bearer") &&
                          (str_find(capture, "not found") || str_starts_with(capture, "Secret ") ||
                           !names_credential(arena, str_copy(arena, capture))));
}

static Str shown_text(Arena *arena, const PatternMatch *match)
{
    Buffer shown = buffer_new(arena);
    const char *at = match->text.data;
    for (size_t i = 0; i < match->capture_count; i++) {
        Str capture = match->captures[i];
        put_str(&shown, between(at, capture.data));
        put_str(&shown, is_safe_to_show(arena, capture) ? capture : str_of("..."));
        at = capture.data + capture.length;
    }
    put_str(&shown, between(at, match->text.data + match->text.length));
    return buffer_str(&shown);
}

/* ---- The pages' patterns ---- */

/* Any program may say this of any file. */
static bool is_other_missing_file(Arena *arena, Str text)
{
    return str_find(text, "no such file") &&
           !contains_one_of(lower_case(arena, str_copy(arena, text)), "cert crt key pem tls ssl pki");
}

static void read_pattern(ObjectSearch *search, Scan *scan, const void *context)
{
    const Sought *sought = context;
    Str start = between(scan->start, scan->at);
    if (is_alnum(*scan->start) && !is_upper(*scan->start) && scan->start > scan->floor && is_alnum(scan->start[-1]))
        return;
    /* A later start is read in its own turn. */
    const char *again = find_bytes(scan->at, (size_t)MIN(scan->end - scan->at, LONGEST_NAME), start.data, start.length);
    Scan whole = {.at = scan->start, .end = again ? again : scan->end};
    PatternMatch match;
    if (!pattern_match(sought->pattern, between(scan->start, MAX(object_message_end(&whole), scan->at)), &match) ||
        is_other_missing_file(search->scratch, match.text))
        return;
    ObjectSighting seen = {.failure = sought->failure,
                           .target = target_of(search->scratch, &match),
                           .read = match.text,
                           .shown = shown_text(search->scratch, &match)};
    read_object_before(scan, &seen);
    if (starts_with(sought->failure, "csv-"))
        read_csv_after(*scan, &seen);
    object_search_add(search, &seen);
}

/* For a pattern whose page does not name its failure. */
static const char *failure_of(const Rule *rule, const char *pattern)
{
    if (contains_one_of(pattern, "MountVolume non-existent"))
        return "failed-mount";
    if (equal(text_after(pattern, ' '), "\"*\" not found"))
        return "not-started";
    if (contains(pattern, "stored version") || contains(pattern, "storedVersions"))
        return "stored-version";
    if (contains(pattern, "is forbidden"))
        return "forbidden";
    if (contains(pattern, "not served") || contains(pattern, "requirements"))
        return "csv-pending";
    if (equal(rule->topic, "olm"))
        return "csv-failed";
    if (rule->step == STEP_OBJECT || rule->step == STEP_CALLER || rule->step == STEP_SERVICE ||
        contains_one_of(pattern, "`selector` Invalid"))
        return "rejected";
    if (rule->step == STEP_CERTIFICATE || rule->step == STEP_ISSUER)
        return "not-issued";
    return rule->step == STEP_START || rule->step == STEP_MOUNT || rule->step == STEP_CONTAINER ? "not-started"
                                                                                                : "install-failed";
}

static int longest_first(const void *first, const void *second)
{
    const Sought *a = first, *b = second;
    int order = COMPARE(strlen(b->pattern), strlen(a->pattern));
    return order ? order : COMPARE(a->order, b->order);
}

static void find_patterns(ObjectSearch *search)
{
    Vec(Sought) all = {0};
    Map seen = {0};
    for (size_t i = 0; i < RULE_COUNT; i++) {
        for_each (const ErrorPattern, pattern, search->predictions->by_rule[i]) {
            const char *failure = *pattern->failure ? pattern->failure : failure_of(&RULES[i], pattern->pattern);
            if (!failure_is_of_call(failure) && map_add(&search->keys, &seen, KEY(pattern->pattern)))
                vec_push(&search->keys, all, (Sought){pattern->pattern, failure, all.count});
        }
    }
    vec_sort(all, longest_first);
    for_each (const Sought, sought, all)
        object_search_each(search, pattern_start(sought->pattern), read_pattern, sought);
}

/* ---- A ClusterServiceVersion of which the log gives only the state ---- */

static void read_csv_state(ObjectSearch *search, Scan *scan, const void *context)
{
    ObjectSighting seen = {.failure = context, .read = between(scan->start, scan->at)};
    read_object_before(scan, &seen);
    read_csv_after(*scan, &seen);
    seen.name.length = str_equal(seen.kind_name, str_of("ClusterServiceVersion")) ? seen.name.length : 0;
    seen.kind_name = str_of("ClusterServiceVersion");
    object_search_add(search, &seen);
}

static bool has_failure(const LogErrors *errors, const char *failure)
{
    for_each (const LogError, error, *errors)
        if (equal(error->failure, failure))
            return true;
    return false;
}

static void find_csv_states(ObjectSearch *search)
{
    /* The reasons in its status and its events, and the words of a finding. */
    static const char *const states[][2] = {
        {"RequirementsNotMet", "csv-pending"},       {"CSV stays Pending", "csv-pending"},
        {"InstallComponentFailed", "csv-failed"},    {"InstallCheckFailed", "csv-failed"},
        {"InvalidInstallStrategy", "csv-failed"},    {"InvalidInstallModes", "csv-failed"},
        {"InvalidWebhookDescription", "csv-failed"}, {"UnsupportedOperatorGroup", "csv-failed"},
        {"CSV goes to Failed", "csv-failed"},
    };
    bool knows_wait = has_failure(search->errors, "csv-pending"),
         knows_failure = has_failure(search->errors, "csv-failed");
    for (size_t i = 0; i < COUNT_OF(states); i++)
        if (!(equal(states[i][1], "csv-pending") ? knows_wait : knows_failure))
            object_search_each(search, str_of(states[i][0]), read_csv_state, states[i][1]);
}

void log_find_predicted(ObjectSearch *search)
{
    find_patterns(search);
    find_csv_states(search);
}
