#include "support.h"

#include "kube/names.h"

static bool is_valid(const char *name, NameForm form)
{
    return !name_fault(arena, name, form);
}

static const char *of_length(int length)
{
    return format(arena, "a%0*d", length - 1, 0);
}

TEST(each_form_has_its_longest_name)
{
    assert_true(is_valid(of_length(15), NAME_PORT) && !is_valid(of_length(16), NAME_PORT));
    assert_true(is_valid(of_length(63), NAME_LABEL) && !is_valid(of_length(64), NAME_LABEL));
    assert_true(is_valid(of_length(253), NAME_SUBDOMAIN) && !is_valid(of_length(254), NAME_SUBDOMAIN));
    assert_false(is_valid("", NAME_LABEL));
}

TEST(only_a_subdomain_has_dots_and_no_part_ends_in_a_hyphen)
{
    assert_true(is_valid("a-b.c", NAME_SUBDOMAIN));
    assert_false(is_valid("a-b.c", NAME_LABEL));
    assert_false(is_valid("a-.c", NAME_SUBDOMAIN));
    assert_false(is_valid("a..c", NAME_SUBDOMAIN));
    assert_false(is_valid("-a", NAME_LABEL));
    assert_false(is_valid("Web", NAME_LABEL));
    assert_false(is_valid("a_b", NAME_LABEL));
}

TEST(some_forms_need_a_letter)
{
    assert_true(is_valid("3scale", NAME_LABEL));
    assert_false(is_valid("3scale", NAME_LABEL_WITH_LETTER));
    assert_true(is_valid("443-tcp", NAME_PORT));
    assert_false(is_valid("443", NAME_PORT));
    assert_false(is_valid("a--b", NAME_PORT));
}

TEST(a_label_value_may_be_empty_or_have_capitals)
{
    assert_null(label_value_fault(arena, ""));
    assert_null(label_value_fault(arena, "Helm_v1.2-rc"));
    assert_non_null(label_value_fault(arena, "1.2+build"));
    assert_non_null(label_value_fault(arena, "a-"));
    assert_non_null(label_value_fault(arena, of_length(64)));
}

TEST(variables_are_told_from_placeholders)
{
    assert_true(is_variable("${name}-webhook") && is_variable("$NAMESPACE") && is_variable("{{ .Release.Name }}"));
    assert_false(is_variable("$(SERVICE_NAME)"));
    assert_true(is_placeholder("$(name)") && is_placeholder("SERVICE_NAME.a.svc") && is_placeholder("<namespace>"));
    assert_false(is_placeholder("Webhook-Service"));
}

TEST(an_affix_is_joined_by_a_hyphen)
{
    assert_true(differs_by_affix("webhook", "widgets-webhook"));
    assert_true(differs_by_affix("webhook-v2", "webhook"));
    assert_false(differs_by_affix("hook", "webhook"));
    assert_false(differs_by_affix("webhook", "webhook"));
    assert_false(differs_by_affix("", "-webhook"));
}

TEST(only_a_hash_of_kustomize_is_taken_off)
{
    assert_string_equal(without_generated_hash(arena, "settings-5t8f9hk2bc"), "settings");
    assert_string_equal(without_generated_hash(arena, "widgets-controller"), "widgets-controller");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_form_has_its_longest_name),
        cmocka_unit_test(only_a_subdomain_has_dots_and_no_part_ends_in_a_hyphen),
        cmocka_unit_test(some_forms_need_a_letter),
        cmocka_unit_test(a_label_value_may_be_empty_or_have_capitals),
        cmocka_unit_test(variables_are_told_from_placeholders),
        cmocka_unit_test(an_affix_is_joined_by_a_hyphen),
        cmocka_unit_test(only_a_hash_of_kustomize_is_taken_off),
    };
    return RUN_TESTS(tests);
}
