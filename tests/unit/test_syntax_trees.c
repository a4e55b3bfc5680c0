#include "support.h"

#include "base/limits.h"

static const char SERVICE[] = "metadata:\n"
                              "  labels: {app.kubernetes.io/name: web}\n"
                              "spec:\n"
                              "  ports:\n"
                              "    - {name: metrics, port: 8080}\n"
                              "    - {name: unset}\n"
                              "    - {name: webhook, port: 443}\n";

TEST(a_path_is_split_at_dots_and_a_key_is_not)
{
    Node labels = node_at(tree(SERVICE), "metadata.labels");
    assert_string_equal(node_text(node_get(labels, "app.kubernetes.io/name")), "web");
    assert_int_equal(node_at(labels, "app.kubernetes.io/name").kind, NODE_ABSENT);
}

TEST(a_star_collects_the_items_that_have_the_key)
{
    Nodes found = {0};
    node_collect(arena, tree(SERVICE), "spec.ports.*.port", &found);
    assert_int_equal(found.count, 2);
    assert_string_equal(node_text(found.items[1]), "443");
}

TEST(look_ups_chain_through_what_is_absent_or_of_another_kind)
{
    Node root = tree(SERVICE);
    assert_string_equal(text_at(root, "status.loadBalancer.ip"), "");
    assert_int_equal(node_at(root, "spec.ports.name").kind, NODE_ABSENT);
    assert_int_equal(node_item(node_at(root, "spec.ports"), 3).kind, NODE_ABSENT);
    assert_int_equal(node_item(node_get(root, "spec"), 0).kind, NODE_ABSENT);
}

TEST(the_way_to_a_node_names_list_items_and_does_not_count_them)
{
    Node root = tree(SERVICE), port = node_get(node_find(node_at(root, "spec.ports"), "name", "webhook"), "port");
    assert_string_equal(join(arena, node_path_to(arena, root, port.range.start), "/"), "spec/ports/webhook/port");
}

TEST(every_key_of_a_large_mapping_is_found)
{
    Buffer text = buffer_new(arena);
    for (int i = 300; i > 0; i--)
        put_format(&text, "key%d: %d\n", i, i);
    Node root = tree(text.data);
    for (int i = 1; i <= 300; i++)
        assert_int_equal(node_integer(node_get(root, format(arena, "key%d", i)), 0), i);
    assert_int_equal(node_get(root, "key").kind, NODE_ABSENT);
}

TEST(equality_ignores_style_and_the_order_of_keys)
{
    assert_true(node_equal(tree("a: [1, x]\nb: true\n"), tree("{\"b\": true, \"a\": [1, \"x\"]}")));
    assert_false(node_equal(tree("a: [1, x]\n"), tree("a: [x, 1]\n")));
    assert_false(node_equal(tree("a: 1\n"), tree("a: '1'\n")));
    assert_false(node_equal(tree("a: 1\n"), tree("a: 1\nb: 1\n")));
}

TEST(setting_a_value_leaves_the_original_as_it_was)
{
    Node before = tree(SERVICE);
    Node after = node_with(arena, before, "spec.selector.app", node_make_scalar(before, NODE_STRING, "web"));
    assert_string_equal(text_at(after, "spec.selector.app"), "web");
    assert_int_equal(node_at(after, "spec.ports").count, 3);
    assert_true(node_equal(before, tree(SERVICE)));
}

static Node merged(const char *mapping)
{
    Stream stream = parse(format(arena, "a: &a {x: a, y1: a}\nb: &b {x: b, z: b}\nc: %s\n", mapping), false);
    assert_int_equal(stream.problems.count, 0);
    return node_get(stream.documents.items[0].root, "c");
}

TEST(a_merge_overrides_the_keys_above_it_and_not_those_below)
{
    assert_true(node_equal(merged("{<<: *a, x: own}"), tree("{x: own, y1: a}")));
    assert_true(node_equal(merged("{x: own, <<: *a}"), tree("{x: a, y1: a}")));
}

TEST(the_first_of_a_list_of_merges_wins)
{
    assert_true(node_equal(merged("{<<: [*a, *b]}"), tree("{x: a, y1: a, z: b}")));
}

TEST(a_quoted_merge_key_is_an_ordinary_key)
{
    assert_string_equal(text_at(merged("{'<<': *a}"), "<<.x"), "a");
}

static int first_problem(const char *text)
{
    Stream stream = parse(text, false);
    return stream.problems.count ? (int)stream.problems.items[0].kind : -1;
}

TEST(an_alias_needs_a_finished_anchor_in_its_own_document)
{
    assert_int_equal(first_problem("a: &a [*a]\n"), PROBLEM_SYNTAX);
    assert_int_equal(first_problem("a: &a 1\n---\nb: *a\n"), PROBLEM_SYNTAX);
    assert_int_equal(first_problem("a: &a 1\nb: {<<: *a}\n"), PROBLEM_SYNTAX);
}

TEST(the_last_of_a_duplicate_key_wins_and_both_are_reported)
{
    Stream stream = parse("kind: Service\nspec: {}\nkind: Secret\n", false);
    assert_string_equal(text_at(stream.documents.items[0].root, "kind"), "Secret");
    assert_int_equal(stream.problems.count, 1);
    assert_int_equal(stream.problems.items[0].kind, PROBLEM_DUPLICATE_KEY);
    assert_string_equal(place_of(stream.problems.items[0].earlier), "1:7");
    assert_string_equal(place_of(stream.problems.items[0].at), "3:7");
}

TEST(a_broken_document_costs_only_itself)
{
    Stream stream = parse("a: 1\n---\nb: [\n---\n# empty\n--- # last\nc: 3\n...\n", false);
    assert_int_equal(stream.documents.count, 3);
    assert_true(stream.documents.items[1].broken);
    assert_string_equal(text_at(stream.documents.items[2].root, "c"), "3");
}

TEST(json_values_may_follow_each_other)
{
    Stream stream = parse("{\"a\": 1}{\"a\": 2}\n{\"a\": 3}", false);
    assert_true(stream.is_json);
    assert_int_equal(stream.documents.count, 3);
}

static const char *nested(const char *prefix, size_t depth)
{
    Buffer text = buffer_new(arena);
    put(&text, prefix);
    put_repeated(&text, '[', depth);
    put_repeated(&text, ']', depth);
    return text.data;
}

TEST(nesting_is_read_up_to_the_limit_in_both_languages)
{
    assert_int_equal(first_problem(nested("", LIMIT_DEPTH)), -1);
    assert_int_equal(first_problem(nested("", LIMIT_DEPTH + 1)), PROBLEM_LIMIT);
    assert_int_equal(first_problem(nested("a: ", LIMIT_DEPTH - 1)), -1);
    assert_int_equal(first_problem(nested("a: ", LIMIT_DEPTH)), PROBLEM_LIMIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_split_at_dots_and_a_key_is_not),
        cmocka_unit_test(a_star_collects_the_items_that_have_the_key),
        cmocka_unit_test(look_ups_chain_through_what_is_absent_or_of_another_kind),
        cmocka_unit_test(the_way_to_a_node_names_list_items_and_does_not_count_them),
        cmocka_unit_test(every_key_of_a_large_mapping_is_found),
        cmocka_unit_test(equality_ignores_style_and_the_order_of_keys),
        cmocka_unit_test(setting_a_value_leaves_the_original_as_it_was),
        cmocka_unit_test(a_merge_overrides_the_keys_above_it_and_not_those_below),
        cmocka_unit_test(the_first_of_a_list_of_merges_wins),
        cmocka_unit_test(a_quoted_merge_key_is_an_ordinary_key),
        cmocka_unit_test(an_alias_needs_a_finished_anchor_in_its_own_document),
        cmocka_unit_test(the_last_of_a_duplicate_key_wins_and_both_are_reported),
        cmocka_unit_test(a_broken_document_costs_only_itself),
        cmocka_unit_test(json_values_may_follow_each_other),
        cmocka_unit_test(nesting_is_read_up_to_the_limit_in_both_languages),
    };
    return RUN_TESTS(tests);
}
