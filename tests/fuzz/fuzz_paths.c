/* File paths, patterns, and paths into a tree. The input is two lines of paths, then a document. */
#include "fuzz.h"

#include "base/path.h"

static void check_file_paths(Arena *arena, const char *first, const char *second)
{
    const char *clean = path_clean(arena, first);
    REQUIRE(*clean && !contains(clean, "//") && equal(path_clean(arena, clean), clean));
    REQUIRE(equal(path_join(arena, path_folder(arena, clean), path_name(clean)), clean));

    const char *path = path_join(arena, "/", first), *folder = path_join(arena, "/", second);
    const char *way = path_relative(arena, path, folder);
    REQUIRE(equal(path_join(arena, folder, way), path));
    REQUIRE(path_is_within(path, folder) == path_is_within(way, "."));

    path_has_extension(first, "yaml yml json");
    path_matches(second, clean);
    REQUIRE(path_matches("**", clean));
    REQUIRE(strpbrk(clean, "*?[\\") || path_matches(clean, clean));
}

static void check_tree_paths(Arena *arena, const char *path, Str text)
{
    Source *source = source_from_text(arena, "input.yaml", text);
    Stream stream = stream_parse(arena, source, (ParseOptions){0});
    Node root = stream_first_root(&stream, source), found = node_at(root, path);
    REQUIRE(found.source == source && node_place(found).end <= source->text.length);
    Nodes all = {0};
    node_collect(arena, root, path, &all);
    REQUIRE(strchr(path, '*') || all.count == (found.kind != NODE_ABSENT));
    node_path_to(arena, root, found.range.start);
    if (*path && !ends_with(path, "."))
        REQUIRE(node_is(node_at(node_with(arena, root, path, node_make_scalar(root, NODE_STRING, "x")), path), "x"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Str rest = fuzz_text(data, size), first = {"", 0}, second = {"", 0};
    str_next_line(&rest, &first);
    str_next_line(&rest, &second);
    check_file_paths(&arena, str_copy(&arena, first), str_copy(&arena, second));
    check_tree_paths(&arena, str_copy(&arena, first), rest);
    arena_free(&arena);
    return 0;
}
