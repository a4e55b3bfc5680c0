#include "run/fix.h"

#include "base/file.h"

/* Mending one link can bring the next broken one into view. */
enum { MOST_ROUNDS = 16 };

typedef Vec(const Edit *) Edits;

typedef struct {
    Arena *arena;
    RunOptions *options;
    FixedFiles files;
    Map files_by_path;
    Map given_up; /* findings whose fix did not hold */
} Fixer;

static Key finding_key(const Finding *finding)
{
    return KEY(finding->rule->id, finding->places.items[0].path, finding->message);
}

static FixedFile *file_of(Fixer *fixer, const char *path)
{
    FixedFile *file = map_get(&fixer->files_by_path, KEY(path));
    Str bytes;
    if (file || map_get(&fixer->options->contents, KEY(path)) || file_read(fixer->arena, path, &bytes))
        return file;
    file = map_ensure(fixer->arena, &fixer->files_by_path, KEY(path), sizeof *file);
    *file = (FixedFile){path, bytes, bytes};
    vec_push(fixer->arena, fixer->files, file);
    return file;
}

static int by_position(const void *a, const void *b)
{
    const Edit *first = *(const Edit *const *)a, *second = *(const Edit *const *)b;
    int order = strcmp(first->path, second->path);
    return order ? order : (first->range.start > second->range.start) - (first->range.start < second->range.start);
}

/* Leaves alone a file that would not be saved back byte for byte. */
static void edit_file(Fixer *fixer, const FixedFile *file, const Edit *const *edits, size_t count)
{
    Arena *arena = fixer->arena;
    const Source *source = source_from_text(arena, file->path, file->after);
    Buffer text = buffer_new(arena);
    uint32_t copied = 0;
    for (size_t i = 0; i < count; i++) {
        if (edits[i]->range.start < copied || (i && edits[i]->range.start == edits[i - 1]->range.start))
            continue;
        put_str(&text, str_slice(source->text, copied, edits[i]->range.start));
        put(&text, edits[i]->text);
        copied = edits[i]->range.end;
    }
    put_str(&text, str_slice(source->text, copied, source->text.length));
    bool round_trips = str_equal(source_encode(arena, source, source->text), file->after);
    *(Str *)map_ensure(arena, &fixer->options->contents, KEY(file->path), sizeof(Str)) =
        round_trips ? source_encode(arena, source, buffer_str(&text)) : file->after;
}

static void try_edits(Fixer *fixer, Findings findings)
{
    Edits edits = {0};
    for_each_ptr (Finding, finding, findings)
        for_each (const Edit, edit, finding->edits)
            vec_push(fixer->arena, edits, edit);
    vec_sort(edits, by_position);
    for (size_t first = 0, end; first < edits.count; first = end) {
        for (end = first + 1; end < edits.count && equal(edits.items[end]->path, edits.items[first]->path);)
            end++;
        const FixedFile *file = file_of(fixer, edits.items[first]->path);
        if (file)
            edit_file(fixer, file, edits.items + first, end - first);
    }
}

static size_t count_unread(const Report *report)
{
    size_t count = report->errors.count;
    for_each_ptr (Finding, finding, report->findings)
        count += is_one_of(finding->rule->id, "syntax-error duplicate-key missing-separator");
    return count;
}

/* Gives up on the fixes that did not hold. True if all did. */
static bool all_held(Fixer *fixer, Findings tried, const Report *before, const Report *after)
{
    Map remaining = {0};
    for_each_ptr (Finding, finding, after->findings)
        map_add(fixer->arena, &remaining, finding_key(finding));
    bool broke_a_file = count_unread(after) > count_unread(before), held = true;
    for_each_ptr (Finding, finding, tried) {
        if (broke_a_file || map_get(&remaining, finding_key(finding))) {
            map_add(fixer->arena, &fixer->given_up, finding_key(finding));
            held = false;
        }
    }
    return held;
}

FixedFiles fix_findings(Arena *arena, RunOptions *options, Report *report)
{
    Fixer fixer = {.arena = arena, .options = options};
    for (int round = 0; round < MOST_ROUNDS; round++) {
        Findings fixable = {0};
        for_each_ptr (Finding, finding, report->findings)
            if (finding->edits.count && finding->level > LEVEL_NOTE && !map_get(&fixer.given_up, finding_key(finding)))
                vec_push(arena, fixable, finding);
        if (!fixable.count)
            break;
        try_edits(&fixer, fixable);
        Report next = run_lint(arena, options);
        bool held = all_held(&fixer, fixable, report, &next);
        for_each_ptr (FixedFile, file, fixer.files) {
            Str *tried = map_get(&options->contents, KEY(file->path));
            file->after = *tried = held ? *tried : file->after;
        }
        next.fixed = report->fixed + fixable.count;
        *report = held ? next : *report;
    }
    FixedFiles changed = {0};
    for_each_ptr (FixedFile, file, fixer.files)
        if (!str_equal(file->before, file->after))
            vec_push(arena, changed, file);
    return changed;
}

void fix_write(Arena *arena, FixedFiles files, Report *report)
{
    for_each_ptr (FixedFile, file, files) {
        Str now;
        const char *error = file_read(arena, file->path, &now);
        if (!error)
            error = str_equal(now, file->before) ? file_replace(file->path, file->after)
                                                 : "it changed while it was being checked";
        if (error)
            vec_push(arena, report->errors,
                     format(arena, "cannot fix %s, which is left as it was: %s", file->path, error));
        else
            vec_push(arena, report->notices, format(arena, "fixed %s", file->path));
    }
}
