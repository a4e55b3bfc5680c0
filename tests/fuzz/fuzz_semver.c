/* The versions and ranges of OLM: a range on the first line, and a version on each of the others. */
#include "fuzz.h"

#include "base/semver.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    Strings lines = split(&arena, str_copy(&arena, fuzz_text(data, size)), '\n');
    SemverRange range = semver_parse_range(&arena, lines.count ? lines.items[0] : "");
    Semver last = {.prerelease = str_of("")}, version;
    for_each_ptr (const char, line, lines) {
        if (!semver_parse(line, &version))
            continue;
        REQUIRE(semver_compare(&version, &last) == -semver_compare(&last, &version));
        REQUIRE(semver_compare(&version, &last) || semver_in_range(&version, range) == semver_in_range(&last, range));
        /* The library takes any `x` for a wildcard. */
        REQUIRE(contains(line, "x") || semver_in_range(&version, semver_parse_range(&arena, line)));
        last = version;
    }
    arena_free(&arena);
    return 0;
}
