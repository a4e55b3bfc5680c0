#include "lint/release.h"

#include "lint/places.h"

/* The name of the object at the other end is shown only to say which object it is. */
static int weight_as_cause(const Draft *draft, const Finding *finding, const Place *place)
{
    if (!place->is_given_value)
        return 0;
    if (!place->leads_from)
        return 3;
    const char *field = finding->places.items[place->leads_from - 1].field;
    if (draft->labels.items[place->leads_from - 1].is_reported)
        return place->value_key ? 4 : 2;
    return field && equal(field, "metadata.name") ? 1 : 2;
}

/* 0 if no value of the release takes part. */
static size_t causing_value(const Draft *draft, const Finding *finding)
{
    size_t best = 0;
    int most = 0;
    for (size_t i = 1; i < finding->places.count; i++) {
        int weight = weight_as_cause(draft, finding, &finding->places.items[i]);
        best = weight > most ? i : best;
        most = MAX(most, weight);
    }
    return best;
}

/* The path of a pulled chart changes with its version, so a baseline must know the finding by the release. */
static void lead_with(Finding *finding, size_t index, bool is_foreign)
{
    Place *lead = &finding->places.items[index], reported = finding->places.items[0];
    for (size_t i = 0; is_foreign && i < finding->places.count; i++)
        finding->places.items[i].site = i == index ? reported.site : 0;
    lead->object = reported.object;
    finding_show_first(finding, index);
}

void finding_lead_with_release(Arena *owner, const Lint *lint, const Rendering *chart, const Draft *draft,
                               bool reads_variable, Finding *finding)
{
    size_t value = causing_value(draft, finding);
    bool is_in_doubt = reads_variable || (chart->lacks_values && !value && !starts_with(finding->rule->id, "api-"));
    /* The user cannot tidy another project's chart. */
    bool is_untidy = chart->is_foreign && !value && finding->level == LEVEL_WARNING &&
                     equal(finding->rule->topic, "reading") && !equal(finding->rule->id, "object-claimed-twice");
    if ((is_in_doubt || is_untidy) && lint->levels[finding->rule - RULES] == LEVEL_UNSET)
        finding->level = LEVEL_NOTE;
    if (is_in_doubt)
        finding->certainty = CERTAINTY_ASSUMED;
    if (!value && chart->is_foreign) {
        Place release = {.label = "this release installs the chart", .object = ""};
        place_set_position(owner, &release, chart->release.source, node_place(chart->release));
        value = finding->places.count;
        vec_push(owner, finding->places, release);
    }
    if (value)
        lead_with(finding, value, chart->is_foreign);
}
