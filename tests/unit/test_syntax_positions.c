#include "support.h"

#include "base/file.h"

TEST(columns_count_code_points)
{
    Node node = node_at(tree("# \xF0\x9F\x98\x80 ééé\né: {ü: value}\n"), "é.ü");
    assert_string_equal(place_of(node), "2:8");
    assert_string_equal(underlined(node), "value");
    assert_string_equal(place_of(node_get(tree("{\"é\": 1,\n \"ü\": 2}"), "ü")), "2:7");
}

TEST(a_collection_is_underlined_at_its_key)
{
    assert_string_equal(underlined(node_get(tree("spec:\n  a: 1\n  b: 2\n"), "spec")), "spec");
}

TEST(what_is_absent_is_placed_at_the_nearest_key)
{
    Node absent = node_at(tree("kind: Service\nspec:\n  type: ClusterIP\n"), "spec.selector.app");
    assert_string_equal(place_of(absent), "2:1");
    assert_string_equal(underlined(absent), "spec");
}

TEST(later_documents_count_from_the_top_of_the_file)
{
    Stream stream = parse("a: é\r\n---\r\nb: 1\r\nc: here\r\n", false);
    assert_string_equal(place_of(node_get(stream.documents.items[1].root, "c")), "4:4");
}

TEST(positions_in_a_long_text_agree_with_counting)
{
    Buffer text = buffer_new(arena);
    for (int line = 0; line < 12; line++) {
        for (int i = 0; i < line * line * 13; i++)
            put(&text, i % 3 ? "a" : "€");
        put_char(&text, '\n');
    }
    Source *source = source_from_text(arena, "long.yaml", buffer_str(&text));
    Position counted = {1, 1};
    for (uint32_t offset = 0; offset < text.length; offset += text.data[offset] & 0x80 ? 3 : 1) {
        Position position = source_position(source, offset);
        assert_memory_equal(&position, &counted, sizeof counted);
        counted =
            text.data[offset] == '\n' ? (Position){counted.line + 1, 1} : (Position){counted.line, counted.column + 1};
    }
}

TEST(embedded_yaml_points_at_the_real_line)
{
    Node field = node_get(tree("kind: RayJob\nenv: |\n  pip:\n    - requests\n  dir: here\n"), "env");
    Stream inner = stream_parse_embedded(arena, field, str_of(node_text(field)));
    assert_string_equal(place_of(node_get(stream_first_root(&inner, field.source), "dir")), "5:8");
}

static void assert_round_trip(Str saved, const char *text)
{
    char *padded = arena_zeroed(arena, saved.length + FILE_PADDING);
    Source *source = source_decode(arena, "saved.yaml", (Str){memcpy(padded, saved.data, saved.length), saved.length});
    assert_str(source->text, text);
    assert_true(str_equal(source_encode(arena, source, source->text), saved));
}

TEST(a_file_is_read_as_utf8_and_saved_as_it_was)
{
    assert_round_trip(BYTES("\xEF\xBB\xBFk: é\n"), "k: é\n");
    assert_round_trip(BYTES("\xFF\xFEk\0:\0 \0\xE9\0\n\0"), "k: é\n");
    assert_round_trip(BYTES("\xFE\xFF\0k\0:\0 \xD8\x3D\xDE\x00\0\n"), "k: \xF0\x9F\x98\x80\n");
    assert_round_trip(BYTES("k: \xE9\n"), "k: \uFFFD\n");
}

TEST(an_excerpt_leaves_out_what_is_hidden)
{
    Node root = tree("{token: abcdef, name: web}\n");
    source_hide(root.source, node_get(root, "token").range);
    Excerpt excerpt = source_excerpt(arena, root.source, node_get(root, "name").range);
    assert_string_equal(excerpt.text, "{token: <hidden>, name: web}");
    assert_str(str_slice(str_of(excerpt.text), excerpt.mark_start, excerpt.mark_end), "web");
}

TEST(an_excerpt_of_a_long_line_is_cut_around_the_mark)
{
    Node node = node_get(tree(format(arena, "{a: x%05000d, b: here, c: x%05000d}", 0, 0)), "b");
    Excerpt excerpt = source_excerpt(arena, node.source, node.range);
    assert_in_range(strlen(excerpt.text), 20, 300);
    assert_str(str_slice(str_of(excerpt.text), excerpt.mark_start, excerpt.mark_end), "here");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(columns_count_code_points),
        cmocka_unit_test(a_collection_is_underlined_at_its_key),
        cmocka_unit_test(what_is_absent_is_placed_at_the_nearest_key),
        cmocka_unit_test(later_documents_count_from_the_top_of_the_file),
        cmocka_unit_test(positions_in_a_long_text_agree_with_counting),
        cmocka_unit_test(embedded_yaml_points_at_the_real_line),
        cmocka_unit_test(a_file_is_read_as_utf8_and_saved_as_it_was),
        cmocka_unit_test(an_excerpt_leaves_out_what_is_hidden),
        cmocka_unit_test(an_excerpt_of_a_long_line_is_cut_around_the_mark),
    };
    return RUN_TESTS(tests);
}
