/* Follows kube-webhook-certgen. Its images have many names, so it is known by its commands and their flags. */
#include "wiring/steps.h"

#include "base/path.h"
#include "kube/names.h"

/* Keeps a bundle with thousands of workloads linear. */
enum { MOST_SEARCHED = 64 };

static const char COMMON_FLAGS[] = "secret-name namespace ca-name secret-type log-level log-format kubeconfig";
static const char CREATE_FLAGS[] = "host cert-name key-name";
static const char PATCH_FLAGS[] =
    "webhook-name apiservice-name patch-validating patch-mutating patch-failure-policy patch-mode";

/* ---- The command line ---- */

/* It reads no environment variable. The items of a list have no key. */
static bool is_flag(const Setting *setting)
{
    return !*setting->at.key && node_is_scalar(setting->at);
}

static const Setting *flag_named(const Container *container, const char *name)
{
    const Setting *last = NULL;
    for_each (const Setting, setting, container->settings)
        last = is_flag(setting) && equal(setting->name, name) ? setting : last;
    return last;
}

static const char *flag_value(Arena *arena, const Certgen *certgen, const char *name, const char *fallback)
{
    const Setting *flag = flag_named(certgen->container, name);
    return flag ? job_flag_value(arena, certgen->workload, certgen->container, flag) : fallback;
}

static Node flag_place(const Certgen *certgen, const char *name)
{
    const Setting *flag = flag_named(certgen->container, name);
    return flag ? flag->at : (Node){0};
}

/* A Boolean flag takes its value only after `=`. */
static Node flag_if_false(const Certgen *certgen, const char *name)
{
    const Setting *flag = flag_named(certgen->container, name);
    bool is_false = flag && *node_text(flag->at) == '-' && is_one_of(flag->value, "0 f F false FALSE False");
    return is_false ? flag->at : (Node){0};
}

static Node find_command(const Container *container, const char *word, const char *own_flags)
{
    for_each (const Setting, setting, container->settings)
        if (is_flag(setting) && !is_one_of(setting->name, COMMON_FLAGS) && !is_one_of(setting->name, own_flags))
            return (Node){0};
    if (!flag_named(container, "secret-name") || !flag_named(container, "namespace"))
        return (Node){0};
    return node_or(node_find_text(node_get(container->node, "args"), word),
                   node_find_text(node_get(container->node, "command"), word));
}

static Certgen *recognize(Arena *arena, const Workload *workload, const Container *container)
{
    Node create = flag_named(container, "host") ? find_command(container, "create", CREATE_FLAGS) : (Node){0};
    Node command = node_or(create, find_command(container, "patch", PATCH_FLAGS));
    if (!node_is_set(command))
        return NULL;
    Certgen *certgen = NEW(arena, Certgen);
    *certgen = (Certgen){workload, container, !node_is_set(create), command, .fault = CERTGEN_WORKS};
    certgen->namespace = flag_value(arena, certgen, "namespace", "");
    /* Where we chose the workload's namespace, another one in the flag may be the true one. */
    if (workload->object->namespace_guessed && !equal(certgen->namespace, workload->object->namespace))
        certgen->namespace = "${unknown}";
    certgen->ca_key = flag_value(arena, certgen, "ca-name", "ca");
    certgen->certificate_key = flag_value(arena, certgen, "cert-name", "cert");
    certgen->private_key = flag_value(arena, certgen, "key-name", "key");
    return certgen;
}

static bool may(const Wiring *wiring, const Certgen *certgen, Action action, const Link *link)
{
    return rbac_allows(wiring->linker.rbac, (Right){action, link->kind, link->namespace, link->name},
                       certgen->workload);
}

static void fail(Certgen *certgen, CertgenFault fault, Node at, const Link *link)
{
    if (certgen->fault)
        return;
    certgen->fault = fault;
    certgen->fault_at = at;
    certgen->fault_link = link;
}

/* ---- create ---- */

static Node keys_of(Arena *arena, const Certgen *create)
{
    const char *keys[] = {create->ca_key, create->certificate_key, create->private_key};
    Node data = node_make_scalar(create->secret.from, NODE_MAP, NULL),
         *entries = NEW_ARRAY(arena, Node, COUNT_OF(keys));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        entries[i] = node_make_scalar(data, NODE_STRING, "${unknown}");
        entries[i].key = keys[i];
        if (is_variable(keys[i]))
            return (Node){0};
    }
    data.children = entries;
    data.count = COUNT_OF(keys);
    return data;
}

/* It leaves a Secret that is there as it is. */
static void run_create(Wiring *wiring, Certgen *create)
{
    Arena *arena = wiring->arena;
    Link *link = &create->secret;
    *link = (Link){.kind = KIND_SECRET,
                   .namespace = create->namespace,
                   .name = flag_value(arena, create, "secret-name", ""),
                   .from = flag_place(create, "secret-name")};
    link->target = bundle_find(wiring->bundle, KIND_SECRET, link->namespace, link->name);
    if (link->target || !*link->name || is_variable(link->name) || is_variable(link->namespace))
        return;
    Key key = KEY(link->namespace, link->name);
    typed_set(arena, wiring->handover->certgen_creates, key, create);
    if (!may(wiring, create, ACTION_CREATE, link))
        return;
    if (!may(wiring, create, ACTION_READ, link))
        fail(create, CERTGEN_MAY_NOT_READ, link->from, link);
    Node name = node_make_scalar(link->from, NODE_STRING, link->name);
    Object *secret = add_secret_named(wiring, create->workload->object, link->namespace, name);
    secret->made_by = create->workload->object;
    secret->root = node_with(arena, secret->root, "data", keys_of(arena, create));
    link->target = secret;
    promise_certificate(wiring, secret, split(arena, flag_value(arena, create, "host", ""), ','),
                        flag_place(create, "host"));
}

static const Certgen *creator_of(const Wiring *wiring, const Object *secret)
{
    return typed_get(wiring->handover->certgen_creates, KEY(secret->namespace, secret->name));
}

/* ---- patch ---- */

static Link follow_flag(Wiring *wiring, const Certgen *patch, Kind kind, const char *flag)
{
    Node at = flag_place(patch, flag);
    bool is_secret = kind == KIND_SECRET;
    return link_resolve(&wiring->linker, (Reference){.kind = kind,
                                                     .namespace = is_secret ? patch->namespace : "",
                                                     .name = flag_value(wiring->arena, patch, flag, ""),
                                                     .from = at,
                                                     .referrer = patch->workload->object,
                                                     .cannot_make = patch->workload});
}

static void follow_secret(Wiring *wiring, Certgen *patch)
{
    Link *link = &patch->secret;
    *link = follow_flag(wiring, patch, KIND_SECRET, "secret-name");
    /* The pods report a Secret that `create` has no right to make. */
    if (link->state == LINK_MISSING && typed_get(wiring->handover->certgen_creates, KEY(link->namespace, link->name)))
        link->state = LINK_UNREACHED;
    const Certgen *partner = typed_get(wiring->handover->certgen_creates,
                                       KEY(patch->workload->object->namespace, patch->workload->account, "account"));
    if (link->state == LINK_MISSING && !link->near && partner) {
        link->near = partner->secret.target;
        link->how = NEAR_ROLE;
    }
}

static void follow_targets(Wiring *wiring, Certgen *patch)
{
    static const struct {
        Kind kind;
        const char *name_flag, *switch_flag;
    } targets[PATCH_TARGET_COUNT] = {{KIND_API_SERVICE, "apiservice-name", ""},
                                     {KIND_VALIDATING_WEBHOOKS, "webhook-name", "patch-validating"},
                                     {KIND_MUTATING_WEBHOOKS, "webhook-name", "patch-mutating"}};
    for (size_t i = 0; i < PATCH_TARGET_COUNT; i++) {
        PatchTarget *target = &patch->targets[i];
        target->switched_off = i == PATCH_API_SERVICE ? (Node){0} : flag_if_false(patch, targets[i].switch_flag);
        if (node_is_set(target->switched_off))
            continue;
        target->link = follow_flag(wiring, patch, targets[i].kind, targets[i].name_flag);
        const char *name = target->link.name;
        if (*name)
            typed_set(wiring->arena, wiring->handover->certgen_patches,
                      KEY(kind_info(targets[i].kind)->name, is_variable(name) ? "*" : name), patch);
    }
}

static void check_ca_key(Wiring *wiring, Certgen *certgen)
{
    const Object *secret = certgen->secret.target;
    /* A release that knows --ca-name falls back to `ca`. */
    if (secret && !may_have_key(wiring, secret, certgen->ca_key) && !may_have_key(wiring, secret, "ca"))
        fail(certgen, CERTGEN_LACKS_CA_KEY, certgen->secret.from, &certgen->secret);
}

/* In the order of its own steps. A right to update shows that the roles are in sight. */
static void find_patch_fault(Wiring *wiring, Certgen *patch)
{
    const PatchTarget *targets = patch->targets;
    const char *policy = flag_value(wiring->arena, patch, "patch-failure-policy", "");
    if (node_is_set(targets[PATCH_VALIDATING].switched_off) && node_is_set(targets[PATCH_MUTATING].switched_off) &&
        !*targets[PATCH_API_SERVICE].link.name)
        fail(patch, CERTGEN_PATCHES_NOTHING, targets[PATCH_MUTATING].switched_off, NULL);
    if (*policy && !is_variable(policy) && !is_one_of(policy, "Ignore Fail"))
        fail(patch, CERTGEN_INVALID_POLICY, flag_place(patch, "patch-failure-policy"), NULL);
    check_ca_key(wiring, patch);
    for (const PatchTarget *target = targets; target < targets + PATCH_TARGET_COUNT; target++) {
        const Link *link = &target->link;
        if (link->state == LINK_MISSING && !link->maker)
            fail(patch, CERTGEN_LACKS_TARGET, link->from, link);
        if (!link->target || !may(wiring, patch, ACTION_CHANGE, link))
            continue;
        if (patch->secret.target && !may(wiring, patch, ACTION_READ, &patch->secret))
            fail(patch, CERTGEN_MAY_NOT_READ, patch->secret.from, &patch->secret);
        if (!may(wiring, patch, ACTION_READ, link) && !flag_named(patch->container, "patch-mode"))
            fail(patch, CERTGEN_MAY_NOT_READ, link->from, link);
    }
}

bool read_certgen(Wiring *wiring, const Workload *workload, const Container *container)
{
    Certgen *certgen = recognize(wiring->arena, workload, container);
    if (!certgen)
        return false;
    vec_push(wiring->arena, wiring->certgens, certgen);
    map_add(wiring->arena, &wiring->handover->certgen_jobs, object_key(workload->object));
    if (!certgen->is_patch)
        run_create(wiring, certgen);
    if (!certgen->is_patch && certgen->secret.target)
        typed_set(wiring->arena, wiring->handover->certgen_creates,
                  KEY(workload->object->namespace, workload->account, "account"), certgen);
    return true;
}

void link_certgens(Wiring *wiring)
{
    for_each_ptr (Certgen, certgen, wiring->certgens) {
        if (certgen->is_patch) {
            follow_secret(wiring, certgen);
            follow_targets(wiring, certgen);
            find_patch_fault(wiring, certgen);
        } else {
            check_ca_key(wiring, certgen);
        }
    }
}

/* ---- Callers ---- */

const Certgen *certgen_patch_of(const Wiring *wiring, const Object *owner)
{
    const Certgen *patch = typed_get(wiring->handover->certgen_patches, KEY(owner->kind_name, owner->name));
    return patch ? patch : typed_get(wiring->handover->certgen_patches, KEY(owner->kind_name, "*"));
}

Answer certgen_trusts(const Wiring *wiring, const Caller *caller, const Object *served)
{
    const Certgen *patch = certgen_patch_of(wiring, caller->owner);
    const Object *trusted = patch ? patch->secret.target : NULL;
    if (!trusted || trusted == served)
        return trusted ? YES : MAYBE;
    /* Each `create` makes a CA of its own. */
    return creator_of(wiring, trusted) && creator_of(wiring, served) ? NO : MAYBE;
}

/* False if the workloads are too many to tell, or not all in sight. */
static bool find_other_patcher(const Wiring *wiring, const Caller *caller, const Workload **other)
{
    Right right = {ACTION_CHANGE, caller->owner->kind, "", caller->owner->name};
    for (size_t i = 0; i < MIN(wiring->workloads.count, MOST_SEARCHED) && !*other; i++) {
        const Workload *workload = wiring->workloads.items[i];
        /* A hook for an uninstall or a test writes no CA. */
        if (!map_get(&wiring->handover->certgen_jobs, object_key(workload->object)) &&
            install_timing(INSTALLER_ARGO_CD, workload->object).phase != PHASE_NEVER &&
            rbac_allows(wiring->linker.rbac, right, workload))
            *other = workload;
    }
    return wiring->workloads.count <= MOST_SEARCHED && !unseen_could_be(&wiring->bundle->unseen, KIND_WORKLOAD, "", "");
}

static Unpatched why_unpatched(const Wiring *wiring, const Caller *caller, const Certgen *create)
{
    const Object *owner = caller->owner;
    if (owner->kind == KIND_CRD || owner->kind == KIND_EXTENSION_CONFIG)
        return (Unpatched){create, UNPATCHED_KIND, create->secret.from, NULL};
    PatchTargetKind kind = owner->kind == KIND_API_SERVICE         ? PATCH_API_SERVICE
                           : owner->kind == KIND_MUTATING_WEBHOOKS ? PATCH_MUTATING
                                                                   : PATCH_VALIDATING;
    Unpatched unpatched = {create, UNPATCHED_NO_COMMAND, create->secret.from, NULL};
    for (size_t i = 0; i < MIN(wiring->certgens.count, MOST_SEARCHED); i++) {
        Certgen *patch = wiring->certgens.items[i];
        const PatchTarget *target = &patch->targets[kind];
        if (!patch->is_patch || patch->secret.target != create->secret.target)
            continue;
        if (node_is_set(target->switched_off) &&
            equal(flag_value(wiring->arena, patch, "webhook-name", ""), owner->name))
            return (Unpatched){patch, UNPATCHED_SWITCHED_OFF, target->switched_off, NULL};
        /* One that patches another configuration of this kind is right as it is. */
        if (!target->link.target && !node_is_set(target->switched_off))
            unpatched = (Unpatched){patch, UNPATCHED_OTHER_NAME, node_or(target->link.from, patch->command_at), NULL};
    }
    return unpatched;
}

static void find_unpatched(Wiring *wiring, Caller *caller, const Handshake *handshake, const Certgen *create)
{
    Right right = {ACTION_CHANGE, caller->owner->kind, "", caller->owner->name};
    if (caller->trust.anchor != ANCHOR_PATCHED || caller->trust.certgen || is_variable(caller->owner->name) ||
        caller->owner->is_live || rbac_allows(wiring->linker.rbac, right, handshake->backend->pod->workload))
        return;
    Unpatched unpatched = why_unpatched(wiring, caller, create);
    /* Another Job with that right is most likely there to write the CA. */
    if (!find_other_patcher(wiring, caller, &unpatched.other_patcher) ||
        (unpatched.other_patcher && unpatched.other_patcher->is_job))
        return;
    caller->trust.unpatched = arena_copy(wiring->arena, &unpatched, sizeof unpatched);
    for (size_t i = 0; i < MIN(wiring->certgens.count, MOST_SEARCHED); i++) {
        Certgen *patch = wiring->certgens.items[i];
        patch->is_blamed |= patch == unpatched.certgen && !unpatched.other_patcher &&
                            (patch->fault == CERTGEN_LACKS_TARGET || patch->fault == CERTGEN_PATCHES_NOTHING);
    }
}

/* A server that is told only a folder most often reads tls.crt in it. */
static bool lacks_usual_file(Arena *arena, const Handshake *handshake, const Certgen *create)
{
    const Backend *backend = handshake->backend;
    const Mount *mount = handshake->mount;
    if (!mount || mount != backend->certificate_mount || mount->secrets.count != 1 ||
        !equal(path_clean(arena, backend->certificate_path->value), mount->path) ||
        node_is_set(node_get(mount->node, "subPath")) || node_get(mount->secrets.items[0]->source, "items").count ||
        equal(create->certificate_key, "tls.crt") || is_variable(create->certificate_key))
        return false;
    for_each (const Setting, setting, backend->container->settings)
        if (equal(path_name(setting->value), create->certificate_key) && setting != backend->certificate_path)
            return false;
    return true;
}

void follow_certgen(Wiring *wiring, Caller *caller)
{
    caller->trust.certgen = certgen_patch_of(wiring, caller->owner);
    for_each (Handshake, handshake, caller->trust.handshakes) {
        const Certgen *create = handshake->served ? creator_of(wiring, handshake->served->secret) : NULL;
        if (!create || !handshake->backend)
            continue;
        find_unpatched(wiring, caller, handshake, create);
        if (handshake->result <= HANDSHAKE_OK && lacks_usual_file(wiring->arena, handshake, create)) {
            handshake->result = HANDSHAKE_WRONG_PATH;
            handshake->certainty = CERTAINTY_WEAK;
        }
    }
}
