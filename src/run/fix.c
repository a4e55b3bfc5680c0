#include "run/fix.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/path.h"

#include <inttypes.h>

enum {
    MOST_ROUNDS = 16,  /* fixing one link can bring the next broken one into view */
    MOST_TRIALS = 256, /* each is a whole run */
};

typedef Vec(const Edit *) Edits;

/* A file that has been edited, and its bytes in the trial at hand. */
typedef struct {
    FixedFile kept;
    Str tried;
} EditedFile;

typedef struct {
    Arena *arena;
    RunOptions *options;
    Vec(EditedFile *) files;
    Map files_by_path;
    Map given_up; /* findings whose fix did not hold */
    Report kept;
    Arena kept_arena;
    size_t trials;
} Fixer;

/* The same across runs, whatever the values. */
static Key place_key(const Finding *finding)
{
    const Place *place = finding->places.items;
    return KEY(finding->rule->id, place->path, place->object_id ? place->object_id : "", finding->field);
}

static Key fault_key(Arena *arena, const Finding *finding)
{
    const Place *place = finding->places.items;
    return KEY(finding->rule->id, copy_text(arena, place->path), format(arena, "%" PRIx64, place->site));
}

static bool is_pulled(const Fixer *fixer, const char *path)
{
    const RunOptions *options = fixer->options;
    for_each_ptr (const char, folder, options->config.chart_folders)
        if (path_is_within(workspace_absolute(fixer->arena, options->workspace, path),
                           workspace_absolute(fixer->arena, options->workspace, folder)))
            return true;
    return false;
}

/* NULL for a pipe, a file that is gone, or one of a pulled chart. */
static EditedFile *file_of(Fixer *fixer, const char *path)
{
    EditedFile *file = map_get(&fixer->files_by_path, KEY(path));
    Str bytes;
    if (file || overlay_has(fixer->options->overlay, path) || is_pulled(fixer, path) ||
        tree_read(fixer->options->overlay->below, fixer->arena, path, &bytes))
        return file;
    path = copy_text(fixer->arena, path);
    file = map_ensure(fixer->arena, &fixer->files_by_path, KEY(path), sizeof *file);
    *file = (EditedFile){{path, bytes, bytes}, bytes};
    vec_push(fixer->arena, fixer->files, file);
    return file;
}

static int by_position(const void *a, const void *b)
{
    const Edit *first = *(const Edit *const *)a, *second = *(const Edit *const *)b;
    int order = strcmp(first->path, second->path);
    return order ? order : COMPARE(first->range.start, second->range.start);
}

/* Leaves alone a file that would not be saved back byte for byte. */
static Str edited(Arena *arena, Str bytes, const Edit *const *edits, size_t count)
{
    const Source *source = source_from_text(arena, edits[0]->path, bytes);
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
    bool round_trips = str_equal(source_encode(arena, source, source->text), bytes);
    return round_trips ? source_encode(arena, source, buffer_str(&text)) : bytes;
}

static Report lint_with_edits(Fixer *fixer, Arena *arena, Findings findings)
{
    Edits edits = {0};
    for_each_ptr (Finding, finding, findings)
        for_each (const Edit, edit, finding->edits)
            vec_push(arena, edits, edit);
    vec_sort(edits, by_position);
    for (size_t first = 0, end; first < edits.count; first = end) {
        for (end = first + 1; end < edits.count && equal(edits.items[end]->path, edits.items[first]->path);)
            end++;
        EditedFile *file = file_of(fixer, edits.items[first]->path);
        if (!file)
            continue;
        file->tried = edited(arena, file->tried, edits.items + first, end - first);
        overlay_set(fixer->options->overlay, file->kept.path, file->tried);
    }
    fixer->trials++;
    return run_lint(arena, fixer->options);
}

static bool is_fixable(const Finding *finding)
{
    return finding->edits.count && finding->level > LEVEL_NOTE;
}

/* The errors and warnings that `after` has more of, or at a higher level, than `before`. */
static Findings new_findings(Arena *arena, const Report *before, const Report *after)
{
    typedef struct {
        size_t count;
        Level level;
    } Known;
    Map all_known = {0};
    for_each_ptr (Finding, finding, before->findings) {
        Known *known = map_ensure(arena, &all_known, place_key(finding), sizeof *known);
        *known = (Known){known->count + 1, MAX(known->level, finding->level)};
    }
    Findings added = {0};
    for_each_ptr (Finding, finding, after->findings) {
        Known *known = map_get(&all_known, place_key(finding));
        if (known && known->count && finding->level <= known->level)
            known->count--;
        else if (finding->level > LEVEL_NOTE)
            vec_push(arena, added, finding);
    }
    return added;
}

static bool any_remains(Arena *arena, Findings tried, const Report *after)
{
    Map remaining = {0};
    for_each_ptr (Finding, finding, after->findings)
        map_add(arena, &remaining, fault_key(arena, finding));
    for_each_ptr (Finding, finding, tried)
        if (map_get(&remaining, fault_key(arena, finding)))
            return true;
    return false;
}

/* Applies the fixes, and those of the findings that they bring into view. Returns why that did not hold, or NULL. */
static const char *try_fixes(Fixer *fixer, Arena *arena, Findings findings, Report *report)
{
    size_t fixed = fixer->kept.fixed;
    for (int round = 0; findings.count; round++) {
        *report = lint_with_edits(fixer, arena, findings);
        report->fixed = fixed += findings.count;
        if (report->errors.count > fixer->kept.errors.count || any_remains(arena, findings, report))
            return "the edit does not remove the finding";
        findings = new_findings(arena, &fixer->kept, report);
        for_each_ptr (Finding, finding, findings)
            if (!is_fixable(finding) || round == MOST_ROUNDS)
                return format(fixer->arena, "the edit would cause a new finding: %s", finding->message);
    }
    return NULL;
}

/* Keeps the fixes if they hold, and else puts the files back. */
static const char *keep_if_safe(Fixer *fixer, Findings findings)
{
    Arena arena = {0};
    Report report = {0};
    const char *refusal = try_fixes(fixer, &arena, findings, &report);
    for_each_ptr (EditedFile, file, fixer->files) {
        if (!refusal && file->tried.data != file->kept.after.data)
            file->kept.after = (Str){str_copy(fixer->arena, file->tried), file->tried.length};
        overlay_set(fixer->options->overlay, file->kept.path, file->tried = file->kept.after);
    }
    arena_free(refusal ? &arena : &fixer->kept_arena);
    if (!refusal) {
        fixer->kept = report;
        fixer->kept_arena = arena;
    }
    return refusal;
}

/* A patch that selects by the old version would silently miss the moved object, in this bundle or another. */
static void keep_patched_versions(Fixer *fixer)
{
    Arena *arena = fixer->arena;
    Map patches = {0};
    for_each_ptr (Finding, finding, fixer->kept.findings)
        if (finding->patched_type)
            map_set(arena, &patches, KEY(finding->patched_type), finding->places.items);
    for_each_ptr (Finding, finding, fixer->kept.findings) {
        const Refusal *moved = &finding->refusal;
        const Place *patch =
            map_get(&patches, KEY(format(arena, "%s/%s", path_name(moved->api_version), moved->kind_name)));
        if (patch && is_fixable(finding))
            map_set(arena, &fixer->given_up, fault_key(arena, finding),
                    format(arena, "the patch at %s:%u selects the old version", patch->path, patch->start.line));
    }
}

/* All at once, which usually holds. After a failure half as many, until the fix that does not hold stands alone. */
static void fix_all(Fixer *fixer)
{
    for (size_t most = SIZE_MAX; fixer->trials < MOST_TRIALS;) {
        Findings batch = {0};
        for_each_ptr (Finding, finding, fixer->kept.findings)
            if (batch.count < most && is_fixable(finding) &&
                !map_get(&fixer->given_up, fault_key(fixer->arena, finding)))
                vec_push(fixer->arena, batch, finding);
        if (!batch.count)
            return;
        const char *refusal = keep_if_safe(fixer, batch);
        if (refusal && batch.count == 1)
            map_set(fixer->arena, &fixer->given_up, fault_key(fixer->arena, batch.items[0]), refusal);
        most = refusal && batch.count > 1 ? batch.count / 2 : batch.count * 2;
    }
}

static void explain_unfixed(const Fixer *fixer, Report *report)
{
    Arena *arena = fixer->arena;
    for_each_ptr (Finding, finding, report->findings) {
        const char *refusal = map_get(&fixer->given_up, fault_key(arena, finding));
        if (!refusal)
            continue;
        finding->edits.count = 0;
        vec_push(arena, report->notices,
                 format(arena, "%s:%u was not fixed: %s", finding->places.items[0].path,
                        finding->places.items[0].start.line, refusal));
    }
}

FixedFiles fix_findings(Arena *arena, RunOptions *options, Report *report)
{
    Fixer fixer = {.arena = arena, .options = options, .kept = *report};
    keep_patched_versions(&fixer);
    fix_all(&fixer);
    arena_adopt(arena, &fixer.kept_arena);
    *report = fixer.kept;
    explain_unfixed(&fixer, report);
    FixedFiles changed = {0};
    for_each_ptr (EditedFile, file, fixer.files)
        if (!str_equal(file->kept.before, file->kept.after))
            vec_push(arena, changed, &file->kept);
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
            vec_push(arena, report->errors, format(arena, "cannot fix %s, so it is unchanged: %s", file->path, error));
        else
            vec_push(arena, report->notices, format(arena, "fixed %s", file->path));
    }
}
