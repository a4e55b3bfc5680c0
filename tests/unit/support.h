/* What the unit tests share: cmocka, one arena, and short ways to make a tree. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "syntax/stream.h"

#define TEST(name) static void name(void **state __attribute__((unused)))
#define RUN_TESTS(tests) cmocka_run_group_tests_name(__FILE__, tests, NULL, free_arena)
/* A string literal, with any NUL bytes inside it. */
#define BYTES(literal) ((Str){literal, sizeof(literal) - 1})
#define assert_str(actual, expected) assert_string_equal(str_copy(arena, actual), expected)

extern Arena *const arena;

int free_arena(void **state);
Stream parse(const char *text, bool fast_path);
/* The first document of a text that must be valid. */
Node tree(const char *text);
/* The source text that a finding at the node would underline. */
const char *underlined(Node node);
/* Where that starts, as "LINE:COLUMN". */
const char *place_of(Node node);
