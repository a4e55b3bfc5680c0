#include "support.h"

#include "base/map.h"
#include "base/parallel.h"

#include <stdatomic.h>

TEST(arena_memory_is_aligned_and_never_shared)
{
    enum { COUNT = 200 };
    unsigned char *blocks[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        blocks[i] = arena_bytes(arena, i * i * 3 + 1);
        assert_int_equal((uintptr_t)blocks[i] % _Alignof(int64_t), 0);
        memset(blocks[i], (int)i, i * i * 3 + 1);
    }
    for (size_t i = 0; i < COUNT; i++)
        assert_true(blocks[i][0] == i && blocks[i][i * i * 3] == i);
}

TEST(a_freed_arena_can_be_used_again_and_zeroes_on_request)
{
    static const char zeros[512];
    Arena own = {0};
    memset(arena_bytes(&own, sizeof zeros), 0xFF, sizeof zeros);
    arena_free(&own);
    assert_memory_equal(arena_zeroed(&own, sizeof zeros), zeros, sizeof zeros);
    arena_free(&own);
}

TEST(a_vec_keeps_its_items_as_it_grows)
{
    Vec(int) numbers = {0};
    for (int i = 0; i < 1000; i++)
        vec_push(arena, numbers, i);
    int expected = 0;
    for_each (const int, number, numbers)
        assert_int_equal(*number, expected++);
    assert_int_equal(expected, 1000);
}

TEST(a_buffer_always_ends_with_a_nul)
{
    Buffer text = buffer_new(arena);
    assert_string_equal(text.data, "");
    put_repeated(&text, 'x', 5000);
    put_format(&text, "%03000d", 7);
    assert_int_equal(strlen(text.data), 8000);
    buffer_truncate(&text, 2);
    put_char(&text, 'y');
    assert_string_equal(text.data, "xxy");
}

TEST(a_map_finds_every_key_after_growing)
{
    Map map = {0};
    assert_null(map_get(&map, KEY("absent")));
    for (int i = 0; i < 5000; i++)
        map_set(arena, &map, KEY("Service", format(arena, "%d", i)), format(arena, "value %d", i));
    for (int i = 0; i < 5000; i++)
        assert_string_equal(map_get(&map, KEY("Service", format(arena, "%d", i))), format(arena, "value %d", i));
    assert_null(map_get(&map, KEY("Service", "5000")));
}

TEST(the_parts_of_a_key_do_not_run_together)
{
    Map map = {0};
    assert_true(map_add(arena, &map, KEY("ab", "c")));
    assert_true(map_add(arena, &map, KEY("a", "bc")));
    assert_true(map_add(arena, &map, KEY("c", "ab")));
    assert_false(map_add(arena, &map, KEY("ab", "c")));
}

TEST(ensuring_a_key_makes_its_value_once)
{
    Map map = {0};
    ++*(int *)map_ensure(arena, &map, KEY("count"), sizeof(int));
    ++*(int *)map_ensure(arena, &map, KEY("count"), sizeof(int));
    assert_int_equal(*(int *)map_get(&map, KEY("count")), 2);
}

enum { SIDE = 40 };

static void visit_cell(void *row, size_t column)
{
    atomic_fetch_add((atomic_int *)row + column, 1);
}

static void visit_row(void *cells, size_t row)
{
    parallel_for(SIDE, visit_cell, (atomic_int *)cells + row * SIDE);
}

TEST(nested_parallel_loops_visit_each_index_once)
{
    for (int jobs = 1; jobs <= 8; jobs *= 2) {
        atomic_int cells[SIDE * SIDE] = {0};
        parallel_set_jobs(jobs);
        parallel_for(0, visit_row, cells);
        parallel_for(SIDE, visit_row, cells);
        for (size_t i = 0; i < COUNT_OF(cells); i++)
            assert_int_equal(cells[i], 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arena_memory_is_aligned_and_never_shared),
        cmocka_unit_test(a_freed_arena_can_be_used_again_and_zeroes_on_request),
        cmocka_unit_test(a_vec_keeps_its_items_as_it_grows),
        cmocka_unit_test(a_buffer_always_ends_with_a_nul),
        cmocka_unit_test(a_map_finds_every_key_after_growing),
        cmocka_unit_test(the_parts_of_a_key_do_not_run_together),
        cmocka_unit_test(ensuring_a_key_makes_its_value_once),
        cmocka_unit_test(nested_parallel_loops_visit_each_index_once),
    };
    return RUN_TESTS(tests);
}
