#include "support.h"

#include "render/version_range.h"

static void assert_range(const char *range, const char *inside, const char *outside)
{
    if (!version_is_in_range(inside, range) || version_is_in_range(outside, range))
        fail_msg("%s should hold %s and not %s", range, inside, outside);
}

TEST(comparisons_are_by_number)
{
    assert_range("1.2.3", "v1.2.3", "1.2.30");
    assert_range(">= 1.9.0", "1.10.0", "1.8.9");
    assert_range("<1.2", "1.1.9", "1.2.0");
    assert_range("!=1.2.3", "1.2.4", "1.2.3");
}

TEST(a_wildcard_a_tilde_and_a_caret_fix_the_first_parts)
{
    assert_range("1.2.x", "1.2.9", "1.3.0");
    assert_range("~1.2.3", "1.2.9", "1.3.0");
    assert_range("^1.2.3", "1.9.0", "2.0.0");
    assert_range("^0.2.3", "0.2.9", "0.3.0");
}

TEST(ranges_combine)
{
    assert_range(">=1.0, <2.0", "1.5.0", "2.0.0");
    assert_range("1.1 - 1.4", "1.4.7", "1.5.0");
    assert_range("1.x || 3.x", "3.1.0", "2.0.0");
}

TEST(a_prerelease_needs_a_range_with_one)
{
    assert_range("*", "0.0.1", "1.0.0-rc.1");
    assert_range("1.0.0-rc.1", "1.0.0-rc.1", "1.0.0-rc.2");
    assert_range(">=1.0.0-0", "1.1.0-rc.1", "0.9.0");
    assert_range(">1.0.0-rc.9", "1.0.0-rc.10", "1.0.0-beta.11");
    assert_range("1.x.x-0 || 2.x", "1.1.0-rc.1", "2.1.0-rc.1");
    assert_range("1.0.0", "1.0.0+build-1", "1.0.0-1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(comparisons_are_by_number),
        cmocka_unit_test(a_wildcard_a_tilde_and_a_caret_fix_the_first_parts),
        cmocka_unit_test(ranges_combine),
        cmocka_unit_test(a_prerelease_needs_a_range_with_one),
    };
    return RUN_TESTS(tests);
}
