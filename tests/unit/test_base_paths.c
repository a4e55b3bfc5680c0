#include "support.h"

#include "base/path.h"

TEST(cleaning_resolves_what_it_can)
{
    assert_string_equal(path_clean(arena, "./a//b/../c/"), "a/c");
    assert_string_equal(path_clean(arena, "a/../../b"), "../b");
    assert_string_equal(path_clean(arena, "../../a/.."), "../..");
    assert_string_equal(path_clean(arena, "/../a"), "/a");
    assert_string_equal(path_clean(arena, "/a/.."), "/");
    assert_string_equal(path_clean(arena, ""), ".");
}

TEST(an_absolute_name_stands_alone_when_joined)
{
    assert_string_equal(path_join(arena, "config/default", "../crd"), "config/crd");
    assert_string_equal(path_join(arena, "config", "/srv/a"), "/srv/a");
}

TEST(a_path_has_a_folder_a_name_and_an_extension_in_any_case)
{
    assert_string_equal(path_folder(arena, "a/b/c.yaml"), "a/b");
    assert_string_equal(path_folder(arena, "c.yaml"), ".");
    assert_string_equal(path_folder(arena, "/c.yaml"), "/");
    assert_string_equal(path_name("a/b/c.yaml"), "c.yaml");
    assert_true(path_has_extension("a/b.YML", "yaml yml"));
    assert_false(path_has_extension("a.yaml/b", "yaml yml"));
    assert_false(path_has_extension("b.yaml.a-very-long-extension", "yaml yml"));
}

TEST(a_shared_prefix_is_not_a_parent_folder)
{
    assert_true(path_is_within("charts/a/values.yaml", "charts/a"));
    assert_true(path_is_within("charts/a", "charts/a"));
    assert_true(path_is_within("..data", "."));
    assert_true(path_is_within("/a", "/"));
    assert_false(path_is_within("charts/ab", "charts/a"));
    assert_false(path_is_within("../a", "."));
}

TEST(a_relative_path_climbs_to_the_shared_folder)
{
    assert_string_equal(path_relative(arena, "/a/b/c", "/a"), "b/c");
    assert_string_equal(path_relative(arena, "/a/bc", "/a/b/d"), "../../bc");
    assert_string_equal(path_relative(arena, "/x", "/a"), "../x");
    assert_string_equal(path_relative(arena, "/a", "/a"), ".");
}

TEST(only_a_double_star_crosses_folders)
{
    assert_true(path_matches("deploy/old-[0-9]*", "deploy/old-1.yaml"));
    assert_false(path_matches("*.yaml", "deploy/a.yaml"));
    assert_true(path_matches("**/*.yaml", "a.yaml"));
    assert_true(path_matches("a/**/b/c", "a/b/x/b/c"));
    assert_true(path_matches("a/**", "a/b/c"));
    assert_false(path_matches("a/**/b", "a/b/c"));
}

TEST(many_double_stars_do_not_backtrack_for_ever)
{
    Buffer pattern = buffer_new(arena), path = buffer_new(arena);
    for (int i = 0; i < 60; i++) {
        put(&pattern, "**/a/");
        put(&path, "a/a/a/");
    }
    put(&pattern, "b");
    put(&path, "c");
    assert_false(path_matches(pattern.data, path.data));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cleaning_resolves_what_it_can),
        cmocka_unit_test(an_absolute_name_stands_alone_when_joined),
        cmocka_unit_test(a_path_has_a_folder_a_name_and_an_extension_in_any_case),
        cmocka_unit_test(a_shared_prefix_is_not_a_parent_folder),
        cmocka_unit_test(a_relative_path_climbs_to_the_shared_folder),
        cmocka_unit_test(only_a_double_star_crosses_folders),
        cmocka_unit_test(many_double_stars_do_not_backtrack_for_ever),
    };
    return RUN_TESTS(tests);
}
