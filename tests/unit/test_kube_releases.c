#include "support.h"

#include "kube/release.h"

static int kubernetes(const char *text)
{
    int release;
    return release_parse(text, &release) ? release : -1;
}

static int openshift(const char *text)
{
    int release;
    return release_parse_openshift(text, &release) ? release : -1;
}

TEST(a_release_is_read_as_clusters_print_it)
{
    assert_int_equal(kubernetes("1.30"), 30);
    assert_int_equal(kubernetes("v1.34.2"), 34);
    assert_int_equal(kubernetes("1.29.4-eks-1"), 29);
    assert_int_equal(kubernetes("1.28+"), 28);
}

TEST(other_text_is_no_release)
{
    static const char *const texts[] = {"", "1", "1.", "1.x", "1.30x", "2.1", "4.16", "1.-3", "1.99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_int_equal(kubernetes(texts[i]), -1);
}

TEST(openshift_maps_onto_the_kubernetes_inside_it)
{
    assert_int_equal(openshift("4.2"), 14);
    assert_int_equal(openshift("4.3"), 16);
    assert_int_equal(openshift("4.9"), 22);
    assert_int_equal(openshift("v4.16.3"), 29);
    assert_int_equal(openshift("3.11"), -1);
    assert_int_equal(openshift("1.30"), -1);
}

TEST(the_openshift_mapping_runs_both_ways)
{
    for (int release = 16; release <= NEWEST_KNOWN_RELEASE; release++)
        assert_int_equal(openshift(release_as_openshift(arena, release)), release);
}

TEST(a_range_of_openshift_releases_is_read_as_catalogs_read_it)
{
    static const struct {
        const char *text;
        int first, last;
    } ranges[] = {{"v4.6", 19, 0},      {"=v4.6", 19, 19}, {"v4.6-v4.8", 19, 21},  {"4.6 - 4.8", 19, 21},
                  {"v4.6,v4.5", 18, 0}, {"v4.0", 12, 0},   {"v3.11-v4.8", 12, 21}, {"v4", 12, 0}};
    for (size_t i = 0; i < COUNT_OF(ranges); i++) {
        ReleaseRange range;
        assert_true(release_parse_openshift_range(arena, ranges[i].text, &range));
        assert_int_equal(range.first, ranges[i].first);
        assert_int_equal(range.last, ranges[i].last);
    }
}

TEST(other_text_is_no_range)
{
    static const char *const texts[] = {"", "v4.6-", "-v4.6", "v4.8-v4.6", "=v4.6-v4.8", ">=4.6", "v4.x", "v4.6,"};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        assert_false(release_parse_openshift_range(arena, texts[i], &(ReleaseRange){0}));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_release_is_read_as_clusters_print_it),
        cmocka_unit_test(other_text_is_no_release),
        cmocka_unit_test(openshift_maps_onto_the_kubernetes_inside_it),
        cmocka_unit_test(the_openshift_mapping_runs_both_ways),
        cmocka_unit_test(a_range_of_openshift_releases_is_read_as_catalogs_read_it),
        cmocka_unit_test(other_text_is_no_range),
    };
    return RUN_TESTS(tests);
}
