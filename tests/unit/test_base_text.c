#include "support.h"

#include "base/base64.h"
#include "base/date.h"
#include "base/duration.h"
#include "base/json_writer.h"
#include "base/similar.h"
#include "base/utf8.h"

TEST(splitting_keeps_empty_parts)
{
    assert_string_equal(join(arena, split(arena, ",a,,b,", ','), "|"), "|a||b|");
    assert_int_equal(split(arena, "", ',').count, 0);
}

TEST(a_word_list_matches_whole_words_only)
{
    assert_true(is_one_of("Job", "CronJob Job Pod"));
    assert_true(is_one_of("Pod", "CronJob Job Pod"));
    assert_false(is_one_of("Cron", "CronJob Job Pod"));
    assert_false(is_one_of("Job", "CronJob Pod"));
    assert_false(is_one_of("Job Pod", "CronJob Job Pod"));
    assert_false(is_one_of("", "CronJob Job Pod"));
}

TEST(a_count_is_digits_that_cannot_overflow)
{
    int count = 0;
    assert_true(parse_count("999999999", &count));
    assert_int_equal(count, 999999999);
    assert_false(parse_count("4294967297", &count));
    assert_false(parse_count("-1", &count));
    assert_false(parse_count("1s", &count));
    assert_false(parse_count("", &count));
}

TEST(lines_come_without_their_line_ends)
{
    Str rest = str_of("a\r\n\nlast"), line;
    Strings lines = {0};
    while (str_next_line(&rest, &line))
        vec_push(arena, lines, str_copy(arena, line));
    assert_string_equal(join(arena, lines, "|"), "a||last");
}

TEST(a_view_is_never_read_past_its_end)
{
    Str view = str_slice(str_of("webhook"), 0, 3);
    assert_str(str_slice(view, 1, 99), "eb");
    assert_str(str_slice(view, 99, 2), "");
    assert_false(str_starts_with(view, "webh"));
    assert_null(str_find(view, "bh"));
}

TEST(replacing_does_not_rescan_what_it_put_in)
{
    assert_string_equal(replace_all(arena, "a-a", "a", "aa"), "aa-aa");
}

TEST(base64_gives_the_vectors_of_rfc_4648)
{
    static const char *const encoded[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t length = 0; length < COUNT_OF(encoded); length++) {
        Str bytes = {"foobar", length}, decoded;
        assert_string_equal(base64_encode(arena, bytes), encoded[length]);
        assert_true(base64_decode(arena, str_of(encoded[length]), &decoded));
        assert_true(str_equal(decoded, bytes));
    }
}

TEST(base64_is_as_strict_as_go)
{
    Str decoded;
    assert_true(base64_decode(arena, str_of("Zm9v\r\nYg==\n"), &decoded));
    assert_str(decoded, "foob");
    assert_false(base64_decode(arena, str_of("Zg"), &decoded));
    assert_false(base64_decode(arena, str_of("Zm9v Yg=="), &decoded));
    assert_false(base64_decode(arena, str_of("Zg==Zg=="), &decoded));
    assert_false(base64_decode(arena, str_of("Z==="), &decoded));
    assert_false(base64_decode(arena, str_of("-_-_"), &decoded));
}

static int64_t moment_of(const char *text)
{
    int64_t moment;
    return date_parse(text, &moment) ? moment : -1;
}

TEST(dates_are_days_or_rfc_3339)
{
    assert_int_equal(moment_of("1970-01-02"), 86400);
    assert_int_equal(moment_of("1970-01-02T01:00:00.25Z"), 90000);
    assert_int_equal(moment_of("1970-01-02T01:00:00+01:00"), 86400);
    assert_int_equal(moment_of("1970-01-01T22:30:00-0130"), 86400);
    assert_int_equal(moment_of("1970-01-02T02:00:00+02"), 86400);
    assert_int_equal(moment_of("1970-01-02T01:00:00"), -1);
    assert_int_equal(moment_of("1970-01-02T01:00:00+01:"), -1);
    assert_int_equal(moment_of("1970-01-02T01:00:00+01:60"), -1);
    assert_string_equal(date_format(arena, moment_of("2040-02-29")), "2040-02-29");
    assert_int_equal(moment_of("2025-02-29"), -1);
    assert_int_equal(moment_of("25-01-01"), -1);
    assert_int_equal(moment_of("2025-01-01 or so"), -1);
}

TEST(every_code_point_survives_utf8)
{
    Buffer text = buffer_new(arena);
    for (uint32_t code_point = 1, decoded; code_point <= 0x10FFFF; code_point++) {
        if (code_point >= 0xD800 && code_point <= 0xDFFF)
            continue;
        buffer_truncate(&text, 0);
        put_code_point(&text, code_point);
        assert_int_equal(utf8_decode(buffer_str(&text), &decoded), text.length);
        assert_int_equal(decoded, code_point);
    }
}

TEST(overlong_cut_and_surrogate_forms_are_not_utf8)
{
    assert_false(utf8_is_valid(BYTES("\xC0\xAF")));
    assert_false(utf8_is_valid(BYTES("\xE0\x80\xAF")));
    assert_false(utf8_is_valid((Str){"\xE2\x82\xAC", 2}));
    assert_false(utf8_is_valid(BYTES("\xED\xA0\x80")));
    assert_false(utf8_is_valid(BYTES("\xF4\x90\x80\x80")));
}

TEST(the_first_byte_past_ascii_is_found_at_any_offset)
{
    char text[200];
    for (size_t offset = 0; offset < sizeof text; offset++) {
        memset(text, 'a', sizeof text);
        text[offset] = '\x80';
        assert_int_equal(ascii_prefix_length((Str){text, sizeof text}), offset);
    }
}

TEST(any_bytes_make_a_json_string)
{
    Buffer out = buffer_new(arena);
    JsonWriter json = {.out = &out};
    json_open(&json, NULL, '{');
    json_string(&json, "text", "\"\\\n\x1B é \xFF");
    json_close(&json, '}');
    assert_null(strchr(out.data, '\x1B'));
    assert_true(parse(out.data, false).is_json);
    assert_string_equal(text_at(tree(out.data), "text"), "\"\\\n\x1B é \xEF\xBF\xBD");
}

TEST(a_typo_is_one_edit_or_two_in_a_long_name)
{
    assert_true(is_typo("webhok", "webhook"));
    assert_true(is_typo("wehbook", "webhook"));
    assert_true(is_typo("CABundle", "caBundle"));
    assert_true(is_typo("webhok-servce", "webhook-service"));
    assert_false(is_typo("webhk", "webhook"));
    assert_false(is_typo("webhook", "webhook"));
    assert_false(is_typo("v1", "v2"));
    assert_string_equal(closest_word(arena, "sarfi", "text json sarif"), "sarif");
    assert_null(closest_word(arena, "pdf", "text json sarif"));
}

TEST(durations_are_read_as_go_reads_them)
{
    static const struct {
        const char *text;
        int64_t nanoseconds;
    } valid[] = {{"-0", 0},
                 {"+2h", 2 * DURATION_HOUR},
                 {".5h30m", DURATION_HOUR},
                 {"1.m", DURATION_MINUTE},
                 {"7200000ms", 2 * DURATION_HOUR},
                 {"1us2\xc2\xb5s3\xce\xbcs4ns", 6004},
                 {"-1m1m", -2 * DURATION_MINUTE},
                 {"0.50000000000000000000000009h", 30 * DURATION_MINUTE},
                 {"9223372036854775807ns", INT64_MAX},
                 {"-9223372036854775808ns", INT64_MIN}};
    static const char *const invalid[] = {"",    "-",  "60",     "00",       "h",          ".h",
                                          "90d", "1H", "1h 5m",  "1h-5m",    "1e3h",       "0x10h",
                                          "1hs", "1n", "1.2.3s", "2562048h", "2562047h1h", "9223372036854775808ns"};
    int64_t nanoseconds;
    for (size_t i = 0; i < COUNT_OF(valid); i++) {
        assert_true(duration_parse(valid[i].text, &nanoseconds));
        assert_int_equal(nanoseconds, valid[i].nanoseconds);
    }
    for (size_t i = 0; i < COUNT_OF(invalid); i++)
        assert_false(duration_parse(invalid[i], &nanoseconds));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splitting_keeps_empty_parts),
        cmocka_unit_test(a_word_list_matches_whole_words_only),
        cmocka_unit_test(a_count_is_digits_that_cannot_overflow),
        cmocka_unit_test(lines_come_without_their_line_ends),
        cmocka_unit_test(a_view_is_never_read_past_its_end),
        cmocka_unit_test(replacing_does_not_rescan_what_it_put_in),
        cmocka_unit_test(base64_gives_the_vectors_of_rfc_4648),
        cmocka_unit_test(base64_is_as_strict_as_go),
        cmocka_unit_test(dates_are_days_or_rfc_3339),
        cmocka_unit_test(durations_are_read_as_go_reads_them),
        cmocka_unit_test(every_code_point_survives_utf8),
        cmocka_unit_test(overlong_cut_and_surrogate_forms_are_not_utf8),
        cmocka_unit_test(the_first_byte_past_ascii_is_found_at_any_offset),
        cmocka_unit_test(any_bytes_make_a_json_string),
        cmocka_unit_test(a_typo_is_one_edit_or_two_in_a_long_name),
    };
    return RUN_TESTS(tests);
}
