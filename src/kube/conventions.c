#include "kube/conventions.h"

#include "base/table.h"

#include <pthread.h>

static const char SEPARATORS[] = "-_. ";

typedef bool Matcher(const char *name, Strings words);

typedef struct {
    Certainty certainty;
    Matcher *matches;
    Strings words;
} Convention;

static Arena table_arena;
static Vec(Convention) conventions[MEANING_COUNT];

static bool is_name(const char *name, Strings words)
{
    return strings_contain(words, name);
}

static bool has_suffix(const char *name, Strings words)
{
    for_each_ptr (const char, word, words)
        if (ends_with(name, word))
            return true;
    return false;
}

static bool has_part(const char *name, Strings words)
{
    for_each_ptr (const char, word, words)
        if (contains(name, word))
            return true;
    return false;
}

typedef struct {
    size_t listed, others;
    bool last_is_listed;
} WordCount;

static WordCount count_words(const char *name, Strings words)
{
    WordCount count = {0};
    for (size_t length; *(name += strspn(name, SEPARATORS)); name += length) {
        length = strcspn(name, SEPARATORS);
        count.last_is_listed = false;
        for_each_ptr (const char, word, words)
            count.last_is_listed |= strncmp(word, name, length) == 0 && !word[length];
        ++*(count.last_is_listed ? &count.listed : &count.others);
    }
    return count;
}

static bool has_word(const char *name, Strings words)
{
    return count_words(name, words).listed > 0;
}

static bool has_last_word(const char *name, Strings words)
{
    return count_words(name, words).last_is_listed;
}

static bool has_only_words(const char *name, Strings words)
{
    WordCount count = count_words(name, words);
    return count.listed && !count.others;
}

/* The table is part of the program, so a word that it should not hold is a bug. */
static size_t index_of(const char *word, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (equal_ignoring_case(word, words[i]))
            return i;
    abort();
}

static void load(void)
{
    enum { ROLE, STRENGTH, MATCH, WORDS };
#define AS_TEXT(name) #name,
    static const char *const roles[] = {CONVENTION_ROLES(AS_TEXT)};
    static const char *const matches[] = {"name", "suffix", "part", "word", "last", "only"};
    static Matcher *const matchers[] = {is_name, has_suffix, has_part, has_word, has_last_word, has_only_words};
    Table table = table_load(&table_arena, "schemas/conventions.tsv");
    for_each (const Row, row, table) {
        size_t role = index_of(replace_all(&table_arena, row->cells[ROLE], "-", "_"), roles, COUNT_OF(roles));
        vec_push(&table_arena, conventions[role],
                 (Convention){equal(row->cells[STRENGTH], "strong") ? CERTAINTY_STRONG : CERTAINTY_WEAK,
                              matchers[index_of(row->cells[MATCH], matches, COUNT_OF(matches))],
                              split(&table_arena, row->cells[WORDS], ' ')});
    }
}

Certainty convention_of(const char *name, Meaning meaning)
{
    static pthread_once_t loaded = PTHREAD_ONCE_INIT;
    pthread_once(&loaded, load);
    for_each (const Convention, convention, conventions[meaning])
        if (convention->matches(name, convention->words))
            return convention->certainty;
    return CERTAINTY_NONE;
}

const char *certainty_name(Certainty certainty)
{
    return certainty == CERTAINTY_STATED ? "stated" : certainty == CERTAINTY_ASSUMED ? "assumed" : "conventional";
}
