#include "support.h"

#include "base/semver.h"

static Semver version_of(const char *text)
{
    Semver version;
    if (!semver_parse(text, &version))
        fail_msg("%s should be a version", text);
    return version;
}

static void assert_range(const char *text, const char *inside, const char *outside)
{
    Arena scratch = {0};
    SemverRange range = semver_parse_range(&scratch, text);
    Semver first = version_of(inside), second = version_of(outside);
    bool is_right = semver_in_range(&first, range) && !semver_in_range(&second, range);
    arena_free(&scratch);
    if (!is_right)
        fail_msg("%s should hold %s and not %s", text, inside, outside);
}

TEST(a_version_has_three_numbers_and_nothing_before_them)
{
    static const char *const invalid[] = {"", "1.2", "v1.2.3", "1.02.3", "1.2.3-", "1.2.3-01", "1.2.3+", "1.2.3.4"};
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_false(semver_parse(invalid[i], &(Semver){0}));
}

TEST(versions_are_ordered_by_precedence)
{
    static const char *const rising[] = {"1.0.0-2", "1.0.0-10", "1.0.0-a", "1.0.0-a.1",
                                         "1.0.0-b", "1.0.0",    "1.9.0+z", "1.10.0"};
    for (size_t i = 0; i < COUNT_OF(rising); i++) {
        for (size_t j = 0; j < COUNT_OF(rising); j++) {
            Semver first = version_of(rising[i]), second = version_of(rising[j]);
            assert_int_equal(semver_compare(&first, &second), COMPARE(i, j));
        }
    }
}

TEST(a_range_holds_pre_releases_too)
{
    assert_range("<1.2.0", "1.2.0-rc.1", "1.2.0");
    assert_range(">= 1.0.0 < 2.0.0", "1.5.0-a", "1.0.0-a");
}

TEST(ranges_have_wildcards_and_alternatives)
{
    assert_range("1.2.x", "1.2.9", "1.3.0");
    assert_range(">1.2.x", "1.3.0", "1.2.9");
    assert_range("<1.0.0 || >=3.0.0 !3.1.0", "3.2.0", "3.1.0");
}

TEST(an_invalid_range_is_empty)
{
    static const char *const invalid[] = {"", "<1.2", ">=v1.0.0", "~1.2.3", "1.0.0 ||", "|| 1.0.0"};
    Arena scratch = {0};
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_int_equal(semver_parse_range(&scratch, invalid[i]).count, 0);
    arena_free(&scratch);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_version_has_three_numbers_and_nothing_before_them),
        cmocka_unit_test(versions_are_ordered_by_precedence),
        cmocka_unit_test(a_range_holds_pre_releases_too),
        cmocka_unit_test(ranges_have_wildcards_and_alternatives),
        cmocka_unit_test(an_invalid_range_is_empty),
    };
    return RUN_TESTS(tests);
}
