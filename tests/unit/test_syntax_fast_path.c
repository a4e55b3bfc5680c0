#include "support.h"

#include "syntax/yaml.h"

static const char GENERATED[] = "    description: |-\n"
                                "      A widget: it turns. # no comment\n"
                                "\n"
                                "      - no item\n"
                                "    properties:\n"
                                "      size:\n"
                                "        default: {}\n"
                                "        description: A text that is folded\n"
                                "          over two lines, café.\n"
                                "        pattern: '^it''s: [a-z]+$'\n"
                                "        x-kubernetes-validations:\n"
                                "        - message: \"say \\\"no\\\"\"\n"
                                "          rule: self > 0\n"
                                "    required:\n"
                                "    - size\n"
                                "    type: object\n";

static const char *document_around(const char *schema)
{
    return format(arena, "schema:\n  openAPIV3Schema:\n%safter: here\n", schema);
}

static Node schema_of(Stream stream)
{
    return node_at(stream.documents.items[0].root, "schema.openAPIV3Schema");
}

/* Returns whether the schema was skipped. */
static bool assert_both_ways_agree(const char *schema)
{
    Stream fast = parse(document_around(schema), true), slow = parse(document_around(schema), false);
    if (fast.problems.count != slow.problems.count || fast.documents.count != slow.documents.count)
        fail_msg("the problems differ in:\n%s", schema);
    for (size_t i = 0; i < slow.problems.count; i++) {
        assert_string_equal(fast.problems.items[i].message, slow.problems.items[i].message);
        assert_string_equal(place_of(fast.problems.items[i].at), place_of(slow.problems.items[i].at));
    }
    if (!node_equal(yaml_expand(arena, schema_of(fast)), schema_of(slow)))
        fail_msg("the trees differ in:\n%s", schema);
    return schema_of(fast).kind == NODE_SKIPPED;
}

TEST(a_generated_schema_is_skipped_and_expands_to_the_same_tree)
{
    assert_true(assert_both_ways_agree(GENERATED));
    assert_true(assert_both_ways_agree(replace_all(arena, GENERATED, "\n", "\r\n")));
    assert_int_equal(schema_of(parse(document_around(GENERATED), false)).kind, NODE_MAP);
}

TEST(places_in_and_after_a_skipped_schema_are_true)
{
    Stream stream = parse(document_around(GENERATED), true);
    assert_string_equal(place_of(node_get(yaml_expand(arena, schema_of(stream)), "type")), "18:11");
    assert_string_equal(place_of(node_get(stream.documents.items[0].root, "after")), "19:8");
}

TEST(a_faulty_schema_is_left_to_libyaml)
{
    static const char *const faulty[] = {
        "    a: 1\n    a: 2\n", "    a: 1\n   b: 2\n",  "    a: b: c\n",     "    a: \"open\n", "    a: [1, 2\n",
        "    a: \"\\q\"\n",     "    a:\n    \tb: 1\n", "    a: *nowhere\n", "    a: \x01\n",   "    a: 1\n    - b\n",
    };
    for (size_t i = 0; i < COUNT_OF(faulty); i++) {
        assert_false(assert_both_ways_agree(faulty[i]));
        assert_int_equal(parse(document_around(faulty[i]), true).problems.count, 1);
    }
}

TEST(an_anchor_inside_a_schema_can_be_used_after_it)
{
    Stream stream = parse(document_around("    a: &shared value\nuse: *shared\n"), true);
    assert_string_equal(text_at(stream.documents.items[0].root, "use"), "value");
}

TEST(a_merged_schema_stays_indirect_when_it_is_expanded)
{
    Node schema = schema_of(parse("schema:\n  <<:\n    openAPIV3Schema:\n      type: object\n", true));
    assert_int_equal(schema.kind, NODE_SKIPPED);
    assert_int_equal(yaml_expand(arena, schema).style, STYLE_INDIRECT);
}

TEST(the_key_inside_a_block_scalar_is_only_text)
{
    Stream stream = parse("text: |\n  openAPIV3Schema:\n    type: object\n", true);
    assert_string_equal(text_at(stream.documents.items[0].root, "text"), "openAPIV3Schema:\n  type: object\n");
}

TEST(no_change_of_one_character_makes_the_two_ways_differ)
{
    size_t skipped = 0, declined = 0;
    for (size_t at = 0; GENERATED[at]; at++) {
        for (const char *c = " \t\n:#-\"'\\[{|&*!%?"; *c && !(GENERATED[at] & 0x80); c++) {
            char *changed = copy_text(arena, GENERATED);
            changed[at] = *c;
            ++*(assert_both_ways_agree(changed) ? &skipped : &declined);
        }
        arena_free(arena);
    }
    assert_true(skipped > 1000 && declined > 1000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generated_schema_is_skipped_and_expands_to_the_same_tree),
        cmocka_unit_test(places_in_and_after_a_skipped_schema_are_true),
        cmocka_unit_test(a_faulty_schema_is_left_to_libyaml),
        cmocka_unit_test(an_anchor_inside_a_schema_can_be_used_after_it),
        cmocka_unit_test(a_merged_schema_stays_indirect_when_it_is_expanded),
        cmocka_unit_test(the_key_inside_a_block_scalar_is_only_text),
        cmocka_unit_test(no_change_of_one_character_makes_the_two_ways_differ),
    };
    return RUN_TESTS(tests);
}
