#include "discovery/kustomize_roles.h"

#include "base/path.h"
#include "discovery/kustomize_traits.h"
#include "kube/conventions.h"

/* What is known of one kustomization. */
typedef struct {
    bool is_examined;
    unsigned traits;
    /* Among those that include it, at any depth, there is: */
    bool has_install, has_weak_install, has_sdk_input, has_part;
} Facts;

typedef struct {
    Arena *arena;
    const Tree *tree;
    Map facts;         /* by file */
    Map commented_out; /* real paths */
} Judge;

typedef struct {
    const Candidate *candidate;
    KustomizeRole *role;
    Kustomizations layers;
    unsigned traits; /* of all its layers */
} Subject;

static Facts *facts_of(Judge *judge, const Kustomization *layer)
{
    Facts *facts = map_ensure(judge->arena, &judge->facts, KEY(layer->file), sizeof *facts);
    if (!facts->is_examined)
        facts->traits = kustomization_traits(judge->tree, layer);
    facts->is_examined = true;
    return facts;
}

static bool has_all(const Subject *subject, unsigned traits)
{
    return (subject->traits & traits) == traits;
}

static bool is_overlay(const Subject *subject)
{
    for_each_ptr (Kustomization, layer, subject->layers)
        if (!path_is_within(layer->folder, subject->role->kustomization->folder))
            return true;
    return false;
}

/* It lists the conventional entry, and beside it one of the entry's own bases as the generator wrote it. */
static bool is_list_of_parts(Judge *judge, const Kustomization *top)
{
    for_each_ptr (Kustomization, entry, top->includes) {
        if (!name_means(path_name(entry->folder), MEANS_ENTRY_FOLDER))
            continue;
        for_each_ptr (Kustomization, base, entry->includes)
            for_each_ptr (Kustomization, listed, top->includes)
                if (listed == base && (facts_of(judge, base)->traits & TRAIT_SCAFFOLD_NAMESPACE))
                    return true;
    }
    return false;
}

static bool is_commented_out(const Judge *judge, const Subject *subject)
{
    const char *real = tree_real_path(judge->tree, judge->arena, subject->role->kustomization->folder);
    return real && map_get(&judge->commented_out, KEY(real)) && !has_all(subject, TRAIT_WORKLOAD);
}

/* NULL if it is an install. */
static const char *why_no_install(Judge *judge, const Subject *subject)
{
    const Kustomization *top = subject->role->kustomization;
    const Facts *facts = facts_of(judge, top);
    bool has_workload = has_all(subject, TRAIT_WORKLOAD),
         is_whole = has_all(subject, TRAIT_WORKLOAD | TRAIT_SETS_NAMESPACE);
    if (top->is_component)
        return "a kustomize component";
    if (has_all(subject, TRAIT_SDK_INPUT))
        return "input for operator-sdk; the bundle that it generates is what is installed";
    if (has_workload && name_means(path_name(top->folder), MEANS_ENTRY_FOLDER))
        return NULL;
    if (facts->has_install || ((facts->has_weak_install || facts->has_part) && !is_whole))
        return "a base of another kustomization";
    /* OLM issues certificates, so one that brings its own is meant to work without OLM too. */
    bool has_namespace = is_whole || !has_all(subject, TRAIT_SCAFFOLD_NAMESPACE);
    if (facts->has_sdk_input && !(has_namespace && has_all(subject, TRAIT_WORKLOAD | TRAIT_CERTIFICATE)))
        return "a part of the input for operator-sdk";
    if (subject->candidate->name_suggests && !is_overlay(subject) && !has_all(subject, TRAIT_WORKLOAD | TRAIT_WEBHOOK))
        return subject->candidate->name_suggests == FOLDER_EXAMPLES
                   ? "a kustomization of samples"
                   : "a kustomization for tests, or of another project";
    if (is_commented_out(judge, subject))
        return "a part that another kustomization has commented out";
    if (is_list_of_parts(judge, top))
        return "a list of a project's parts, which holds some twice";
    if (has_all(subject, TRAIT_SCAFFOLD_NAMESPACE) && !has_all(subject, TRAIT_SETS_NAMESPACE) && !has_workload)
        return "a generator's output, which another kustomization has to complete";
    if (top->missing.count && !top->remote.count && !(subject->traits & (TRAIT_OBJECTS | TRAIT_SETS_NAMESPACE)))
        return "a kustomization whose resources a script has to supply";
    return NULL;
}

static void tell_included(Judge *judge, const Subject *subject)
{
    const Unit *unit = subject->candidate->unit;
    bool is_sdk_input = has_all(subject, TRAIT_SDK_INPUT);
    /* Such an install must not hide the one that it builds on. */
    bool is_weak =
        subject->role->is_partial || has_all(subject, TRAIT_UNBUILDABLE) || subject->candidate->name_suggests;
    for (size_t i = 1; i < subject->layers.count; i++) {
        Facts *facts = facts_of(judge, subject->layers.items[i]);
        facts->has_sdk_input |= is_sdk_input;
        facts->has_part |=
            unit->is_skipped && !is_sdk_input && !facts_of(judge, subject->role->kustomization)->has_sdk_input;
        facts->has_install |= !unit->is_skipped && (!is_weak || subject->role->is_partial);
        facts->has_weak_install |= !unit->is_skipped && is_weak;
    }
}

static void assign_role(Judge *judge, const Subject *subject)
{
    Unit *unit = subject->candidate->unit;
    KustomizeRole *role = subject->role;
    const Facts *facts = facts_of(judge, role->kustomization);
    const char *reason = unit->is_required ? NULL : why_no_install(judge, subject);
    bool is_entry = name_means(path_name(role->kustomization->folder), MEANS_ENTRY_FOLDER);
    unit->is_skipped = reason != NULL;
    bool is_unused = subject->candidate->name_suggests > FOLDER_EXAMPLES ||
                     (!subject->candidate->name_suggests && is_commented_out(judge, subject));
    role->coverage = is_unused ? CHECKED_NOT : CHECKED_VERSIONS;
    role->feeds_olm = facts->has_sdk_input;
    role->is_partial = !reason && !unit->is_required && !is_entry && facts->has_weak_install;
    if (role->is_partial)
        reason = "a base of what is for tests, or cannot be built here; it is checked as far as it goes";
    else if (!reason && !unit->is_required && (facts->has_install || facts->has_weak_install))
        reason = "the conventional entry of a project";
    unit->reason = reason ? reason : unit->reason;
    tell_included(judge, subject);
}

/* An includer has more layers than anything that it includes. */
static int includers_first(const void *first, const void *second)
{
    const Subject *a = first, *b = second;
    int order = COMPARE(b->layers.count, a->layers.count);
    return order ? order : strcmp(a->candidate->unit->path, b->candidate->unit->path);
}

void kustomize_assign_roles(Arena *arena, const Tree *tree, Candidates candidates)
{
    Judge judge = {.arena = arena, .tree = tree};
    Vec(Subject) subjects = {0};
    for_each (const Candidate, candidate, candidates) {
        Subject subject = {candidate, (KustomizeRole *)candidate->unit->details, {0}, 0};
        subject.layers = kustomization_layers(arena, subject.role->kustomization);
        for_each_ptr (Kustomization, layer, subject.layers)
            subject.traits |= facts_of(&judge, layer)->traits;
        vec_push(arena, subjects, subject);
        Strings commented = kustomization_commented_entries(arena, tree, subject.role->kustomization);
        for_each_ptr (const char, path, commented)
            map_add(arena, &judge.commented_out, KEY(path));
    }
    vec_sort(subjects, includers_first);
    for_each (const Subject, subject, subjects)
        assign_role(&judge, subject);
}

const Kustomization *kustomization_of_unit(const Unit *unit)
{
    return unit->kind == &KUSTOMIZATION_UNIT ? ((const KustomizeRole *)unit->details)->kustomization : NULL;
}
