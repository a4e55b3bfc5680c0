#include "report/packages.h"

#include "base/utf8.h"
#include "report/escape.h"

enum { FEWEST_IN_TABLE = 2, WIDEST_NAME = 60 };

typedef struct {
    const char *name;
    size_t bundles, unchecked;
    size_t findings[LEVEL_ERROR + 1];
} Package;

typedef Vec(Package *) Packages;

static int by_name(const void *a, const void *b)
{
    return strcmp((*(Package *const *)a)->name, (*(Package *const *)b)->name);
}

static Packages count_by_package(Arena *arena, const Report *report)
{
    Packages packages = {0};
    MapOf(Package) by_own_name = {0}, by_bundle = {0};
    for_each (const BundleSummary, bundle, report->bundles) {
        if (!*bundle->package)
            continue;
        Package *package = typed_ensure(arena, by_own_name, KEY(bundle->package));
        if (!package->name)
            vec_push(arena, packages, package);
        package->name = bundle->package;
        package->bundles++;
        package->unchecked += bundle->obstacle != NULL;
        typed_set(arena, by_bundle, KEY(bundle->name), package);
    }
    for_each_ptr (Finding, finding, report->findings) {
        Package *package = finding->bundles.count ? typed_get(by_bundle, KEY(finding->bundles.items[0])) : NULL;
        if (package)
            package->findings[finding->level]++;
    }
    vec_sort(packages, by_name);
    return packages;
}

static bool is_clean(const Package *package)
{
    return !package->unchecked && !package->findings[LEVEL_ERROR] && !package->findings[LEVEL_WARNING];
}

void put_package_table(Buffer *out, const Report *report)
{
    Arena scratch = {0};
    Packages packages = count_by_package(&scratch, report), listed = {0};
    size_t width = strlen("package");
    for_each_ptr (Package, package, packages) {
        if (is_clean(package) || packages.count < FEWEST_IN_TABLE)
            continue;
        package->name = plain(&scratch, package->name);
        width = MAX(width, MIN(utf8_length(str_of(package->name)), WIDEST_NAME));
        vec_push(&scratch, listed, package);
    }
    if (listed.count)
        put_format(out, "%-*s  bundles  not checked  errors  warnings\n", (int)width, "package");
    for_each_ptr (Package, package, listed)
        put_format(out, "%s%*s  %7zu  %11zu  %6zu  %8zu\n", package->name,
                   (int)(width - MIN(width, utf8_length(str_of(package->name)))), "", package->bundles,
                   package->unchecked, package->findings[LEVEL_ERROR], package->findings[LEVEL_WARNING]);
    size_t others = packages.count - listed.count;
    if (listed.count && others)
        put_format(out, "and %zu package%s with no errors or warnings\n", others, plural_s(others));
    arena_free(&scratch);
}

void json_packages(JsonWriter *json, const Report *report)
{
    Arena scratch = {0};
    Packages packages = count_by_package(&scratch, report);
    if (packages.count)
        json_open(json, "packages", '[');
    for_each_ptr (Package, package, packages) {
        json_open(json, NULL, '{');
        json_string(json, "name", package->name);
        json_number(json, "bundles", package->bundles);
        json_number(json, "unchecked", package->unchecked);
        json_number(json, "errors", package->findings[LEVEL_ERROR]);
        json_number(json, "warnings", package->findings[LEVEL_WARNING]);
        json_number(json, "notes", package->findings[LEVEL_NOTE]);
        json_close(json, '}');
    }
    if (packages.count)
        json_close(json, ']');
    arena_free(&scratch);
}
