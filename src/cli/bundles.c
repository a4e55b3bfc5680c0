#include "cli/command.h"

#include "base/json_writer.h"
#include "discovery/alternatives.h"
#include "run/load.h"

typedef struct {
    const char *name, *reason;
    UnitKind kind;
    bool is_passed_over;
} Entry;

typedef Vec(Entry) Entries;

/* Plain manifests have to be read to tell alternatives apart. */
static void add_files(Arena *arena, const RunOptions *options, const Unit *unit, Entries *entries)
{
    Loaded loaded;
    load_unit(&loaded, unit, options, options->config.releases.items[0]);
    Parts parts = split_alternatives(&loaded.arena, loaded.manifests,
                                     unit->kind == UNIT_PLAIN ? loaded.named_count : loaded.manifests.count);
    for_each (const Part, part, parts) {
        size_t files = 0;
        for_each_ptr (Manifest, manifest, part->manifests)
            files += manifest->objects.count || manifest->faults.count;
        const char *reason =
            part->name ? "an alternative: its neighbours define largely the same objects" : unit->reason;
        if (files)
            vec_push(arena, *entries,
                     (Entry){copy_text(arena, part->name ? part->name : unit->name),
                             format(arena, "%s (%zu file%s)", reason, files, plural_s(files)), unit->kind, false});
    }
    loaded_free(&loaded);
}

static void put_json(Buffer *out, Entries entries)
{
    JsonWriter json = {.out = out};
    json_open(&json, NULL, '{');
    json_open(&json, "bundles", '[');
    for_each (const Entry, entry, entries) {
        json_open(&json, NULL, '{');
        json_string(&json, "name", entry->name);
        json_string(&json, "kind", unit_kind_name(entry->kind));
        json_bool(&json, "passedOver", entry->is_passed_over);
        json_string(&json, "reason", entry->reason);
        json_close(&json, '}');
    }
    json_close(&json, ']');
    json_close(&json, '}');
}

static void put_text(Buffer *out, Entries entries)
{
    for (int passed_over = 0; passed_over <= 1; passed_over++)
        for_each (const Entry, entry, entries)
            if (entry->is_passed_over == passed_over)
                put_format(out, "%-14s %s: %s\n", passed_over ? "passed over" : unit_kind_name(entry->kind),
                           plain(out->arena, entry->name), entry->reason);
}

int command_bundles(const Invocation *invocation)
{
    Arena *arena = invocation->arena;
    const char *name = single_format(invocation, "text json");
    RunOptions options;
    if (!name || !read_run_options(invocation, invocation->operands, &options))
        return EXIT_FAILED;
    Plan plan = run_plan(arena, &options);
    Entries entries = {0};
    for_each_ptr (Unit, unit, plan.units) {
        if ((unit->kind == UNIT_PLAIN || unit->kind == UNIT_EXAMPLES) && unit->found_files.count)
            add_files(arena, &options, unit, &entries);
        else
            vec_push(arena, entries, (Entry){unit->name, unit->reason, unit->kind, unit->is_passed_over});
    }
    Buffer text = buffer_new(arena);
    (equal(name, "json") ? put_json : put_text)(&text, entries);
    if (write_output(output_path(invocation), buffer_str(&text)) || fail_on_any(plan.errors))
        return EXIT_FAILED;
    return entries.count ? EXIT_CLEAN : fail("no bundles were found");
}
