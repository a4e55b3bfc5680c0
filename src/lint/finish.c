#include "lint/finish.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "kube/names.h"
#include "kube/respell.h"
#include "kube/secrets.h"
#include "lint/edit.h"
#include "lint/places.h"

static const Object *object_at(const Lint *lint, Node at)
{
    const Object *object = bundle_object_at(lint->wiring->bundle, at);
    return object || !lint->wiring->previous ? object : bundle_object_at(lint->wiring->previous->bundle, at);
}

/* Only the objects that are shown need to be searched for credentials. */
static void screen(Lint *lint, const Object *object)
{
    if (!object)
        return;
    const char *position = format(lint->arena, "%u", object->root.range.start);
    if (map_add(lint->arena, &lint->screened, KEY(source_key(object->root.source), position)))
        credentials_hide(lint->arena, object->root);
}

const char *lint_object_id(Arena *arena, const Object *object)
{
    return format(arena, "%s/%s/%s", object->kind_name, object->namespace, object->name);
}

bool lint_is_old_render(const Lint *lint, const Rendering *rendering)
{
    for_each_ptr (Rendering, old, lint->old_renders.renderings)
        if (rendering == old)
            return true;
    return false;
}

Place lint_place(Arena *owner, Lint *lint, Node at, const char *label)
{
    const Object *object = object_at(lint, at);
    Place place = {.label = copy_text(owner, label), .object = ""};
    if (object) {
        screen(lint, object);
        place.object = format(owner, "%s/%s", object->kind_name, without_generated_hash(lint->arena, object->name));
        place.object_id = lint_object_id(owner, object);
    }
    Range range = node_place(at);
    Rendering *rendering = at.source->printed_by;
    if (!rendering) {
        place_set_position(owner, &place, at.source, range);
        return place;
    }
    Origin origin = rendering_origin(rendering, range);
    place.rendered = source_excerpt(owner, at.source, range);
    if (contains(place.rendered.text, "<hidden>"))
        source_hide(origin.source, origin.line);
    place_set_position(owner, &place, origin.source, origin.range);
    if (lint_is_old_render(lint, rendering))
        place.path = format(owner, "%s%s", lint->old_renders.prefix, place.path);
    place.is_guess |= origin.is_guess;
    return place;
}

/* Whether it is the same wherever the object is installed, and is no secret. */
static const char *lasting_value(const Lint *lint, Node at, const char *release)
{
    enum { LONGEST_NAME = 253 };
    bool is_name = strnlen(node_text(at), LONGEST_NAME + 1) <= LONGEST_NAME && !source_is_hidden(at.source, at.range);
    return is_name ? lasting_text(lint->arena, node_text(at), release) : "";
}

static uint64_t hash_cause(const Lint *lint, Cause cause)
{
    uint64_t hash = hash_text(0, cause.detail);
    if (!cause.kind_name)
        return hash;
    const char *name = lasting_text(lint->arena, cause.name, release_in_name(cause.kind_name, cause.name));
    return hash_text(hash_text(hash_text(hash, cause.kind_name), cause.namespace), name);
}

static const char *field_of(const Lint *lint, Node at)
{
    const Object *object = object_at(lint, at);
    return object ? join(lint->arena, node_path_to(lint->arena, object_written_root(object), node_place(at).start), ".")
                  : "";
}

uint64_t lint_lasting_cause(const Lint *lint, const Draft *draft)
{
    uint64_t hash = hash_text(0, draft->cause.detail);
    if (draft->cause.kind_name)
        return hash_text(hash_text(hash, draft->cause.kind_name), draft->cause.name);
    return hash_text(hash_text(hash, draft->rule->id), field_of(lint, draft->labels.items[0].at));
}

/* Outside an object, the line itself has to tell places apart. */
static uint64_t hash_site(const Lint *lint, Cause cause, Node at, const Place *place)
{
    const Object *object = object_at(lint, at);
    uint64_t hash = hash_cause(lint, cause);
    if (!object)
        return hash_str(hash, str_trim(str_of(place->excerpt.text)));
    const char *release = release_in_name(object->kind_name, object->name);
    hash = hash_text(hash_text(hash, object->kind_name), object->namespace_guessed ? "" : object->namespace);
    hash = hash_text(hash_text(hash, lasting_text(lint->arena, object->name, release)), field_of(lint, at));
    return hash_text(hash, lasting_value(lint, at, release));
}

/* A line of a template may be rendered into many objects, and is still one place. A guessed line may be many. */
static uint64_t hash_cause_at(const Lint *lint, Cause cause, Node at, const Place *place)
{
    if (cause.kind_name)
        return hash_cause(lint, cause);
    return place->is_guess ? place->site : hash_text(hash_cause(lint, cause), lasting_value(lint, at, ""));
}

/* A mapping starts where its first key does, and what it lacks has its place there. */
static bool stands_for(Node at, Node node)
{
    Range range = at.kind == NODE_ABSENT ? node_place(node) : node.range;
    return at.range.start == range.start && at.range.end == range.end;
}

const char *lint_field_path(Arena *owner, const Lint *lint, Node at)
{
    const Object *object = object_at(lint, at);
    if (!object)
        return NULL;
    Buffer path = buffer_new(lint->arena);
    uint32_t offset = node_place(at).start;
    for (const Node *parent = &object->root, *child; (child = node_child_at(parent, offset)); parent = child) {
        if (parent->kind == NODE_MAP)
            put_format(&path, "%s%.64s", path.length ? "." : "", child->key);
        else
            put_format(&path, "[%td]", child - parent->children);
        if (stands_for(at, *child))
            break;
    }
    return stands_for(at, object->root) ? "" : copy_text(owner, path.data);
}

static Finding *finish(Arena *owner, Lint *lint, const Draft *draft)
{
    Finding *finding = NEW(owner, Finding);
    const Refusal *refusal = &draft->refusal;
    Node primary = draft->labels.items[0].at;
    *finding = (Finding){
        .rule = draft->rule,
        .level = draft->level,
        .certainty = draft->cause.certainty,
        .message = copy_text(owner, draft->message),
        .symptom = copy_text(owner, draft->symptom),
        .advice = copy_text(owner, draft->advice),
        .refusal = {copy_text(owner, refusal->api_version), copy_text(owner, refusal->kind_name),
                    copy_text(owner, refusal->text)},
        .patched_type = draft->patched_type ? copy_text(owner, draft->patched_type) : NULL,
        .guessed_release = copy_text(owner, lint->wiring->bundle->settings.guessed_release_name),
        .more_places = draft->more_labels,
        .field = copy_text(owner, field_of(lint, primary)),
    };
    for_each (const Label, label, draft->labels) {
        Place place = lint_place(owner, lint, label->at, label->text);
        place.field = lint_field_path(owner, lint, label->at);
        place.site = label->is_reported ? hash_site(lint, draft->cause, label->at, &place) : 0;
        if (!finding->places.count)
            finding->cause = hash_cause_at(lint, draft->cause, primary, &place);
        vec_push(owner, finding->places, place);
    }
    if (!lint->variation && draft->corrected_reports == draft->reports && is_reliable(finding->certainty))
        edits_from_draft(owner, lint->rendering, draft, finding);
    places_lead_on(owner, lint, draft, finding);
    return finding;
}

void lint_finish(Arena *owner, Lint *lint, const char *bundle_name, const char *scope, Findings *findings)
{
    /* All at once, since hiding more text after an excerpt has to sort what is hidden again. */
    for_each_ptr (Draft, draft, lint->drafts)
        for_each (const Label, label, draft->labels)
            screen(lint, object_at(lint, label->at));
    Map wordings = {0};
    for_each_ptr (Draft, draft, lint->drafts) {
        if (!draft->labels.count)
            continue;
        Finding *finding = draft->finding = finish(owner, lint, draft);
        finding->scope = scope;
        finding->is_repeat = !map_add(lint->arena, &wordings, KEY(draft->rule->id, draft->message));
        vec_push(owner, finding->bundles, bundle_name);
        vec_push(owner, *findings, finding);
    }
}
