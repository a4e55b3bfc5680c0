#include "diagnose/object_blame.h"

#include "base/platform.h"
#include "diagnose/failure.h"
#include "diagnose/field_path.h"
#include "diagnose/log_refusal.h"
#include "kube/names.h"

typedef struct {
    Arena *arena;
    const LogError *error;
    const char *field; /* with the keys that manifests use */
    Rules rules;
    const Predictions *predictions;
} Inquiry;

/* ---- Names ---- */

static bool could_be_installed_as(const char *written, Str installed, const char *release)
{
    const char *guess = release && *release ? strstr(written, release) : NULL;
    if (!guess)
        return *written && str_equal(installed, str_of(written));
    size_t before = (size_t)(guess - written), after = strlen(guess + strlen(release));
    return installed.length > before + after && strncmp(installed.data, written, before) == 0 &&
           strncmp(installed.data + installed.length - after, guess + strlen(release), after) == 0;
}

bool name_could_be_installed_as(const char *written, const char *installed, const char *guessed_release)
{
    return could_be_installed_as(written, str_of(installed), guessed_release);
}

/* A Deployment adds two parts to the name, and the other workloads one. */
bool pod_could_be_of(const char *pod, const char *workload, const char *guessed_release)
{
    Str name = str_of(pod);
    for (int parts = 0; parts <= 2; parts++) {
        if (could_be_installed_as(workload, name, guessed_release))
            return true;
        const char *dash = find_last_byte(name.data, '-', name.length);
        name.length = dash ? (size_t)(dash - name.data) : 0;
    }
    return false;
}

static bool is_word_character(char c)
{
    return is_name_character(c) || c == '/';
}

/* Whether a word of the text is the name, the last part of `namespace/name`, or the folder of a path. */
static bool text_has_name(Arena *arena, const char *text, const char *name, const char *release)
{
    for (const char *end; *text; text = end + (*end != '\0')) {
        for (end = text; is_word_character(*end);)
            end++;
        const char *word = end > text ? str_copy(arena, between(text, end)) : "", *slash = strrchr(word, '/');
        if (*word == '/' ? equal(word, name) || (starts_with(name, word) && name[strlen(word)] == '/')
                         : name_could_be_installed_as(slash ? slash + 1 : word, name,
                                                      release && equal(word, release) ? NULL : release))
            return true;
    }
    return false;
}

/* A label may name a near miss, which the cluster does not ask for. */
static bool mentions(const Inquiry *inquiry, const Finding *finding, const char *name)
{
    /* Where nothing is mounted, the manifests do not show the path that the server reads. */
    if (*name == '/' && !contains(finding->message, "/") && !contains(finding->symptom, "/"))
        return true;
    return text_has_name(inquiry->arena, finding->message, name, finding->guessed_release) ||
           text_has_name(inquiry->arena, finding->symptom, name, finding->guessed_release);
}

/* ---- The object ---- */

static bool is_in_kind(const Place *place, const char *kind_name)
{
    return starts_with(place->object, kind_name) && place->object[strlen(kind_name)] == '/';
}

static bool could_be_object(const Inquiry *inquiry, const Finding *finding, const char *kind_name, const char *name)
{
    const LogError *error = inquiry->error;
    if (is_one_of(error->kind_name, "Pod ReplicaSet") && kind_named(kind_name) == KIND_WORKLOAD)
        return !*error->name || pod_could_be_of(error->name, name, finding->guessed_release);
    return equal(kind_name, error->kind_name) &&
           (!*error->name || name_could_be_installed_as(name, error->name, finding->guessed_release));
}

/* What OLM makes of a ClusterServiceVersion has its place there, and is named in words: `Deployment "x"`. */
static bool text_has_object(const Inquiry *inquiry, const Finding *finding, const char *text)
{
    Scan scan = {.floor = text, .end = text + strlen(text)};
    for (const char *gap = text; (gap = strstr(gap, " \"")); gap++) {
        scan.at = gap + 2;
        if (could_be_object(inquiry, finding, str_copy(inquiry->arena, word_before(&scan, gap)),
                            str_copy(inquiry->arena, take_until(&scan, "\""))))
            return true;
    }
    return false;
}

static bool is_in_object(const Inquiry *inquiry, const Finding *finding, const Place *place)
{
    if (!*inquiry->error->kind_name)
        return true;
    if (!place->object_id)
        return false;
    const char *name = text_after(text_after(place->object_id, '/'), '/');
    return could_be_object(inquiry, finding, text_before(inquiry->arena, place->object_id, '/'), name) ||
           (is_in_kind(place, "ClusterServiceVersion") &&
            (text_has_object(inquiry, finding, finding->message) || text_has_object(inquiry, finding, place->label)));
}

/* ---- The field ---- */

static const char *as_in_manifests(Arena *arena, const char *field)
{
    field = replace_all(arena, field, "template.labels", "template.metadata.labels");
    field = replace_all(arena, field, "conversion.webhookClientConfig", "conversion.webhook.clientConfig");
    return replace_all(arena, field, "conversion.conversionReview", "conversion.webhook.conversionReview");
}

static FieldFit fit_of_field(const Inquiry *inquiry, const Finding *finding, const Place *place)
{
    if (!place->field)
        return FIELD_OTHER;
    const char *symptom = format(inquiry->arena, " %s", finding->symptom);
    const char *predicted = str_copy(inquiry->arena, first_refused_field(str_of(symptom + 1)));
    if (equal(predicted, inquiry->error->field))
        return FIELD_SAME;
    return field_fit(inquiry->field, as_in_manifests(inquiry->arena, place->field));
}

/* ---- Whether a finding predicts the error ---- */

static bool is_quoted_by_page(const Inquiry *inquiry, const Finding *finding)
{
    for_each_ptr (const Rule, rule, inquiry->rules)
        if (rule == finding->rule)
            return true;
    return false;
}

/* The end of the symptom, since hooklint's own words may come first. */
static bool is_quoted_by_symptom(const Inquiry *inquiry, const Finding *finding)
{
    enum { SHORTEST_QUOTE = 16 };
    for (const char *rest = finding->symptom; strlen(rest) >= SHORTEST_QUOTE;) {
        if (contains(inquiry->error->wording, rest))
            return true;
        const char *colon = strstr(rest, ": ");
        rest = colon ? colon + 2 : "";
    }
    return false;
}

/* The API server has more words for a refusal than a page can quote. */
static bool may_be_refused(const Inquiry *inquiry, const Rule *rule)
{
    bool has_other_error = equal(rule->topic, "reading");
    for_each (const ErrorPattern, pattern, inquiry->predictions->by_rule[rule - RULES])
        has_other_error |= !failure_is_of_call(pattern->failure);
    return has_other_error;
}

static bool shows_right(const Finding *finding)
{
    for_each (const Place, place, finding->places)
        if (is_in_kind(place, "Role") || is_in_kind(place, "ClusterRole") || is_in_kind(place, "RoleBinding") ||
            is_in_kind(place, "ClusterRoleBinding"))
            return true;
    return false;
}

/* The finding is that a CA or a Secret is not written, and the log shows who was not allowed to write it. */
static bool explains_forbidden(const Inquiry *inquiry, const Finding *finding)
{
    const LogError *error = inquiry->error;
    const Place *first = finding->places.items;
    bool is_about_object = text_has_object(inquiry, finding, finding->message);
    for_each (const Place, place, finding->places)
        is_about_object |= is_in_object(inquiry, finding, place);
    if (!is_about_object)
        return false;
    if (shows_right(finding) || is_quoted_by_page(inquiry, finding))
        return true;
    if (!contains(error->wording, "cannot update") && !contains(error->wording, "cannot patch"))
        return false;
    return finding->rule->step == STEP_CA && first->field && !contains(first->field, "annotations");
}

/* For a state with no message. Pods that never start fail the install check. */
static bool explains_csv_state(const Inquiry *inquiry, const Finding *finding, const Place *place)
{
    const LogError *error = inquiry->error;
    if (inquiry->rules.count || !starts_with(error->failure, "csv-"))
        return false;
    if (contains(finding->symptom, error->wording))
        return true;
    if (equal(error->wording, "InstallCheckFailed"))
        return finding->rule->step == STEP_START && is_in_kind(place, "ClusterServiceVersion");
    return contains(finding->symptom, "CSV") &&
           contains_one_of(finding->symptom, equal(error->failure, "csv-pending") ? "Pending requirements" : "Failed");
}

/* 0 if the finding does not explain the error at this place. */
static int fit_at(const Inquiry *inquiry, const Finding *finding, const Place *place)
{
    const LogError *error = inquiry->error;
    bool is_denial = equal(error->failure, "denied"), by_symptom = is_quoted_by_symptom(inquiry, finding);
    bool by_refusal = *finding->refusal.text && starts_with(error->text, finding->refusal.text);
    bool is_predicted = is_quoted_by_page(inquiry, finding) || by_refusal || (by_symptom && is_denial);
    if (equal(error->failure, "forbidden") && *error->kind_name)
        return explains_forbidden(inquiry, finding);
    /* A document with no name is not read as an object. */
    if (!place->object_id && !*error->name && equal(error->field, "metadata.name"))
        return is_predicted;
    if (!is_in_object(inquiry, finding, place))
        return 0;
    if (!*error->field)
        return (is_predicted || by_symptom || explains_csv_state(inquiry, finding, place)) &&
                       (!*error->target || mentions(inquiry, finding, error->target))
                   ? 1 + by_symptom
                   : 0;
    FieldFit fit = fit_of_field(inquiry, finding, place);
    if (fit == FIELD_SAME && (is_predicted || (!is_denial && may_be_refused(inquiry, finding->rule))))
        return 4 + 2 * is_predicted + by_symptom;
    return fit != FIELD_OTHER && (is_predicted || by_symptom) ? 1 + by_symptom : 0;
}

/* The place to show is one that the rule reported. The log may name the other end. */
static int fit_of(const Inquiry *inquiry, const Finding *finding, Defect *defect)
{
    int best = 0;
    const Place *first = finding->places.items;
    for_each (const Place, place, finding->places) {
        /* An object is refused for what is written in it, not for being the other end of a fault. */
        bool is_elsewhere = !place->site && !equal(place->object, first->object);
        int fit = is_elsewhere && *inquiry->error->field ? 0 : fit_at(inquiry, finding, place);
        if (fit > best)
            *defect = (Defect){finding, place->site && !first->is_shown_first ? *place : *first};
        best = MAX(best, fit);
    }
    return best;
}

Defects object_blame(Arena *arena, const LogError *error, Rules rules, const Predictions *predictions,
                     Findings findings)
{
    Arena scratch = {0};
    Inquiry inquiry = {&scratch, error, as_in_manifests(arena, error->field), rules, predictions};
    Defects blamed = {0};
    int best = 1;
    for_each_ptr (Finding, finding, findings) {
        /* Each bundle has its own names for the objects. */
        int fit = 0;
        Defect defect = {0};
        for (const Finding *twin = finding; twin && !fit; twin = twin->next_twin)
            fit = fit_of(&inquiry, twin, &defect);
        arena_free(&scratch);
        if (fit < best)
            continue;
        blamed.count = fit > best ? 0 : blamed.count;
        best = fit;
        vec_push(arena, blamed, defect);
    }
    return blamed;
}
