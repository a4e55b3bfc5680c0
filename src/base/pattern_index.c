/* A pattern is filed under one of its words, or under the start of one that a wildcard ends. */
#include "base/pattern_index.h"

#include "base/str.h"

static const char WHOLE[] = "whole", START[] = "start";

static size_t word_length(const char *text)
{
    size_t length = 0;
    while (is_alnum(text[length]))
        length++;
    return length;
}

static bool is_wildcard(char c)
{
    return c && strchr("*?[\\", c);
}

void pattern_index_add(Arena *arena, PatternIndex *index, const char *pattern, const void *value)
{
    PatternValues *shortest = &index->unindexed;
    /* What follows a bracket or a backslash may not stand for itself. */
    for (const char *at = pattern; *at && !strchr("[\\", *at); at += MAX(word_length(at), 1)) {
        size_t length = word_length(at);
        if (!length || (at > pattern && is_wildcard(at[-1])))
            continue;
        Key key = KEY(is_wildcard(at[length]) ? START : WHOLE, str_copy(arena, (Str){at, length}));
        PatternValues *list = map_ensure(arena, &index->by_word, key, sizeof *list);
        shortest = shortest == &index->unindexed || list->count <= shortest->count ? list : shortest;
    }
    vec_push(arena, *shortest, (void *)value);
}

static void add_all(Arena *arena, const PatternValues *values, PatternValues *found)
{
    for (size_t i = 0; values && i < values->count; i++)
        vec_push(arena, *found, values->items[i]);
}

void pattern_index_find(Arena *arena, const PatternIndex *index, const char *text, PatternValues *found)
{
    add_all(arena, &index->unindexed, found);
    for (const char *at = text; *at && index->by_word.count; at += MAX(word_length(at), 1)) {
        size_t length = word_length(at);
        char *word = str_copy(arena, (Str){at, length});
        add_all(arena, map_get(&index->by_word, KEY(WHOLE, word)), found);
        for (; length; word[--length] = '\0')
            add_all(arena, map_get(&index->by_word, KEY(START, word)), found);
    }
}
