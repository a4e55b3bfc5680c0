#include "support.h"

#include "kube/selector.h"

static Answer service_selects(const char *wanted, const char *labels)
{
    return labels_match(tree(wanted), tree(labels));
}

static Answer expression(const char *key, const char *operation, const char *values, bool labels_complete)
{
    const char *selector =
        format(arena, "matchExpressions: [{key: %s, operator: %s, values: [%s]}]", key, operation, values);
    return selector_matches(tree(selector), tree("{app: web, release: '${NAME}'}"), labels_complete);
}

TEST(every_wanted_label_must_be_there)
{
    assert_int_equal(service_selects("{app: web}", "{app: web, tier: back}"), YES);
    assert_int_equal(service_selects("{app: web, tier: back}", "{app: web}"), NO);
    assert_int_equal(service_selects("{app: web}", "{app: Web}"), NO);
}

TEST(an_empty_value_is_not_an_absent_label)
{
    assert_int_equal(service_selects("{app: ''}", "{app: ''}"), YES);
    assert_int_equal(service_selects("{app: ''}", "{tier: back}"), NO);
}

TEST(a_variable_may_match_but_does_not_excuse_another_label)
{
    assert_int_equal(service_selects("{app: '${NAME}'}", "{app: web}"), MAYBE);
    assert_int_equal(service_selects("{app: '${NAME}'}", "{app: '${NAME}'}"), YES);
    assert_int_equal(service_selects("{app: '${NAME}', tier: back}", "{app: web, tier: front}"), NO);
}

TEST(an_absent_or_empty_selector_matches_everything)
{
    assert_int_equal(selector_matches(node_get(tree("{}"), "selector"), tree("{app: web}"), true), YES);
    assert_int_equal(selector_matches(tree("{}"), tree("{}"), false), YES);
}

TEST(expressions_follow_their_operators)
{
    assert_int_equal(expression("app", "In", "db, web", true), YES);
    assert_int_equal(expression("app", "In", "db", true), NO);
    assert_int_equal(expression("app", "NotIn", "db, web", true), NO);
    assert_int_equal(expression("tier", "NotIn", "back", true), YES);
    assert_int_equal(expression("app", "Exists", "", true), YES);
    assert_int_equal(expression("app", "DoesNotExist", "", true), NO);
    assert_int_equal(expression("tier", "DoesNotExist", "", true), YES);
}

TEST(what_cannot_be_known_stays_unknown_when_negated)
{
    assert_int_equal(expression("tier", "Exists", "", false), MAYBE);
    assert_int_equal(expression("tier", "NotIn", "back", false), MAYBE);
    assert_int_equal(expression("release", "NotIn", "one", true), MAYBE);
    assert_int_equal(expression("app", "Resembles", "web", true), MAYBE);
}

TEST(labels_and_expressions_must_both_hold)
{
    Node selector = tree("{matchLabels: {app: web}, matchExpressions: [{key: tier, operator: Exists}]}");
    assert_int_equal(selector_matches(selector, tree("{app: web, tier: back}"), true), YES);
    assert_int_equal(selector_matches(selector, tree("{app: web}"), true), NO);
    assert_int_equal(selector_matches(selector, tree("{app: db, tier: back}"), true), NO);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_wanted_label_must_be_there),
        cmocka_unit_test(an_empty_value_is_not_an_absent_label),
        cmocka_unit_test(a_variable_may_match_but_does_not_excuse_another_label),
        cmocka_unit_test(an_absent_or_empty_selector_matches_everything),
        cmocka_unit_test(expressions_follow_their_operators),
        cmocka_unit_test(what_cannot_be_known_stays_unknown_when_negated),
        cmocka_unit_test(labels_and_expressions_must_both_hold),
    };
    return RUN_TESTS(tests);
}
