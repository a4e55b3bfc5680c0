#include "run/catalog_packages.h"

#include "base/path.h"

typedef struct {
    Arena *arena;
    const Workspace *workspace;
    CatalogPackages packages;
    MapOf(CatalogPackage) by_place; /* by name, form, and a file or folder */
    Map repeated;                   /* the packages with two folders for one CSV */
} Sorter;

const char *folder_above_bundle(Arena *arena, const Workspace *workspace, const Unit *unit)
{
    const char *path = workspace_absolute(arena, workspace, unit->path);
    return path_folder(arena, equal(path_name(path), "manifests") ? path_folder(arena, path) : path);
}

static CatalogPackage *package_at(Sorter *sorter, const CatalogRecord *record, const char *place)
{
    bool is_file_based = record->kind != RECORD_FOLDER;
    Key key = KEY(record->package, is_file_based ? "files" : "folders", place);
    CatalogPackage *package = typed_get(sorter->by_place, key);
    if (!package) {
        package = typed_ensure(sorter->arena, sorter->by_place, key);
        package->is_file_based = is_file_based;
        vec_push(sorter->arena, sorter->packages.all, package);
    }
    return package;
}

/* Its other entries may lie in any file of the catalog, so each folder above it leads to it. */
static void declare_package(Sorter *sorter, const CatalogRecord *record)
{
    const char *path = workspace_absolute(sorter->arena, sorter->workspace, record->unit->path);
    CatalogPackage *package = package_at(sorter, record, path);
    while (!equal(path, "/")) {
        Key key = KEY(record->package, "files", path = path_folder(sorter->arena, path));
        if (typed_get(sorter->by_place, key))
            return;
        typed_set(sorter->arena, sorter->by_place, key, package);
    }
}

static CatalogPackage *nearest_declared(Sorter *sorter, const CatalogRecord *record)
{
    Arena scratch = {0};
    CatalogPackage *package;
    const char *path = workspace_absolute(&scratch, sorter->workspace, record->unit->path);
    while (!(package = typed_get(sorter->by_place, KEY(record->package, "files", path))) && !equal(path, "/"))
        path = path_folder(&scratch, path);
    arena_free(&scratch);
    return package ? package : package_at(sorter, record, "");
}

static void index_folder(Sorter *sorter, CatalogRecord *record)
{
    Key key = KEY(record->package, record->name);
    if (typed_get(sorter->packages.folders, key))
        map_add(sorter->arena, &sorter->repeated, KEY(record->package));
    else
        typed_set(sorter->arena, sorter->packages.folders, key, record);
}

/* A catalog has each CSV once. Where one is there twice, each folder of bundles is a catalog of its own. */
static CatalogPackage *package_of_folder(Sorter *sorter, const CatalogRecord *record)
{
    bool is_repeated = map_get(&sorter->repeated, KEY(record->package)) != NULL;
    return package_at(sorter, record,
                      is_repeated ? folder_above_bundle(sorter->arena, sorter->workspace, record->unit) : "");
}

CatalogPackages catalog_packages(Arena *arena, const Workspace *workspace, CatalogRecords records)
{
    Sorter sorter = {.arena = arena, .workspace = workspace};
    for_each_ptr (CatalogRecord, record, records) {
        if (record->kind == RECORD_PACKAGE_ENTRY)
            declare_package(&sorter, record);
        else if (record->kind == RECORD_FOLDER && *record->name)
            index_folder(&sorter, record);
    }
    for_each_ptr (CatalogRecord, record, records) {
        if (record->kind == RECORD_PACKAGE_ENTRY || (record->kind != RECORD_CHANNEL_ENTRY && !*record->name))
            continue;
        CatalogPackage *package =
            record->kind == RECORD_FOLDER ? package_of_folder(&sorter, record) : nearest_declared(&sorter, record);
        CatalogRecords *list = record->kind == RECORD_CHANNEL_ENTRY ? &package->channels : &package->bundles;
        vec_push(arena, *list, record);
    }
    return sorter.packages;
}
