#include "lint/finish.h"

#include "base/utf8.h"
#include "kube/names.h"
#include "kube/secrets.h"
#include "lint/edit.h"

static const Object *object_at(const Lint *lint, Node at)
{
    const Object *object = bundle_object_at(lint->wiring->bundle, at);
    return object || !lint->wiring->previous ? object : bundle_object_at(lint->wiring->previous->bundle, at);
}

/* Only the objects that are shown need to be searched for credentials. */
static void screen(Lint *lint, const Object *object)
{
    const char *position = format(lint->arena, "%u", object->root.range.start);
    if (map_add(lint->arena, &lint->screened, KEY(object->root.source->path, position)))
        credentials_hide(lint->arena, object->root);
}

static void fill_position(Arena *owner, Place *place, Source *source, Range range)
{
    place->path = copy_text(owner, source->path);
    place->excerpt = source_excerpt(owner, source, range);
    place->start = source_position(source, range.start);
    /* A place stays on its first line, and is never empty. */
    Str text = str_slice(source->text, range.start, MIN(range.end, range.start + 4096)), line = {"", 0};
    str_next_line(&text, &line);
    place->end = (Position){place->start.line, place->start.column + (uint32_t)MAX(utf8_length(line), 1)};
}

Place lint_place(Arena *owner, Lint *lint, Node at, const char *label)
{
    const Object *object = object_at(lint, at);
    Place place = {.label = copy_text(owner, label), .object = ""};
    if (object) {
        screen(lint, object);
        place.object = format(owner, "%s/%s", object->kind_name, without_generated_hash(lint->arena, object->name));
    }
    Range range = node_place(at);
    if (!lint->rendering || at.source != lint->rendering->output) {
        fill_position(owner, &place, at.source, range);
        return place;
    }
    Origin origin = rendering_origin(lint->rendering, range);
    place.rendered = source_excerpt(owner, at.source, range);
    if (contains(place.rendered.text, "<hidden>"))
        source_hide(origin.source, origin.line);
    fill_position(owner, &place, origin.source, origin.range);
    place.is_guess = origin.is_guess;
    return place;
}

static Finding *finish(Arena *owner, Lint *lint, const Draft *draft)
{
    Finding *finding = NEW(owner, Finding);
    *finding = (Finding){
        .rule = draft->rule,
        .level = draft->level,
        .message = copy_text(owner, draft->message),
        .symptom = copy_text(owner, draft->symptom),
        .advice = copy_text(owner, draft->advice),
        .more_places = draft->more_labels,
        .field = "",
    };
    for_each (const Label, label, draft->labels)
        vec_push(owner, finding->places, lint_place(owner, lint, label->at, label->text));
    Node primary = draft->labels.items[0].at;
    const Object *object = object_at(lint, primary);
    if (object)
        finding->field = copy_text(
            owner, join(lint->arena, node_path_to(lint->arena, object->root, node_place(primary).start), "."));
    if (!lint->rendering && draft->mended_reports == draft->reports)
        edits_from_draft(owner, draft, finding);
    return finding;
}

void lint_finish(Arena *owner, Lint *lint, const char *bundle_name, Findings *findings)
{
    for_each_ptr (Draft, draft, lint->drafts) {
        if (!draft->labels.count)
            continue;
        draft->finding = finish(owner, lint, draft);
        vec_push(owner, draft->finding->bundles, bundle_name);
        vec_push(owner, *findings, draft->finding);
    }
}
