#include "support.h"

#include "syntax/scalar.h"

static Node value(const char *text)
{
    return node_get(tree(format(arena, "key: %s\n", text)), "key");
}

static void assert_all_are(NodeKind kind, const char *texts)
{
    Strings each = split(arena, texts, ' ');
    for_each_ptr (const char, text, each)
        if (value(text).kind != kind)
            fail_msg("%s was read as %s", text, node_kind_name(value(text)));
}

TEST(booleans_are_those_of_yaml_1_1)
{
    assert_all_are(NODE_BOOL, "true True TRUE yes y on ON false no N off Off");
    assert_all_are(NODE_STRING, "tRUE yess of");
    assert_true(node_is_true(value("on")));
    assert_true(node_is_false(value("no")));
    assert_false(node_is_false(value("")));
}

TEST(null_is_there_but_not_set)
{
    assert_all_are(NODE_NULL, "null Null NULL ~");
    assert_int_equal(value("").kind, NODE_NULL);
    assert_false(node_is_set(value("~")));
    assert_string_equal(node_text(value("null")), "");
}

TEST(integers_come_in_four_bases)
{
    assert_int_equal(node_integer(value("443"), 0), 443);
    assert_int_equal(node_integer(value("0443"), 0), 291);
    assert_int_equal(node_integer(value("0o17"), 0), 15);
    assert_int_equal(node_integer(value("0x1F"), 0), 31);
    assert_int_equal(node_integer(value("0b101"), 0), 5);
    assert_int_equal(node_integer(value("-9_443"), 0), -9443);
    assert_int_equal(node_integer(value("https"), 7), 7);
}

TEST(what_only_looks_like_a_number_is_a_string)
{
    assert_all_are(NODE_FLOAT, "1.30 .5 1e3 -.inf .nan 089 99999999999999999999");
    assert_all_are(NODE_STRING, "1.2.3 10.0.0.1 0x 100m 1234e567 12:30 2024-01-01 + .");
}

TEST(quotes_blocks_and_tags_make_strings)
{
    assert_all_are(NODE_STRING, "\"443\" 'true' \"\" 'null'");
    assert_int_equal(value("!!str 443").kind, NODE_STRING);
    assert_int_equal(value("|-\n  443").kind, NODE_STRING);
    assert_string_equal(node_text(value(">\n  a\n  b")), "a b\n");
}

TEST(a_variable_reads_as_its_default)
{
    assert_int_equal(node_integer(value("${PORT:=9443}"), 0), 9443);
    assert_string_equal(scalar_apply_defaults(arena, "${A:-a}.${B}.${C=c}"), "a.${B}.c");
    assert_string_equal(scalar_apply_defaults(arena, "${A:=unfinished"), "${A:=unfinished");
}

TEST(json_has_its_own_escapes_and_types)
{
    Node root = tree("{\"face\":\"\\ud83d\\ude00\\/\",\t\"port\":443,\"text\":\"443\",\"none\":null}");
    assert_string_equal(text_at(root, "face"), "\xF0\x9F\x98\x80/");
    assert_int_equal(node_get(root, "port").kind, NODE_INTEGER);
    assert_int_equal(node_get(root, "text").kind, NODE_STRING);
    assert_int_equal(node_get(root, "none").kind, NODE_NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(booleans_are_those_of_yaml_1_1),
        cmocka_unit_test(null_is_there_but_not_set),
        cmocka_unit_test(integers_come_in_four_bases),
        cmocka_unit_test(what_only_looks_like_a_number_is_a_string),
        cmocka_unit_test(quotes_blocks_and_tags_make_strings),
        cmocka_unit_test(a_variable_reads_as_its_default),
        cmocka_unit_test(json_has_its_own_escapes_and_types),
    };
    return RUN_TESTS(tests);
}
