/* Imports. A module that lies beside the script is run; any other is a library, known by name. */
#include "lang/python/interpret.h"

#include "value/path.h"

static Str dotted(Machine *m, Str package, Str name)
{
    return package.len && name.len ? ev_qualify(m, package, name) : package.len ? package : name;
}

/* As `python -m` gives it; else empty. */
static Str main_name(Machine *m)
{
    return m->script->name ? value_summary(m->arena, m->script->name) : (Str){0};
}

void py_open_module(Machine *m, Cell *module, const Value *path)
{
    if (module == m->main && !module->name.len) {
        module->name = STR("__main__");
        ev_keep_arguments(m, STR("arguments"), path, NULL);
        ev_set(m, m->own, STR("search-path"), ev_many(m, m->unknown));
    }
    ev_set(m, module, STR("__name__"), value_text(m->arena, module->name));
    ev_set(m, module, STR("__file__"), path);
}

static const Value *loaded_modules(Machine *m, const Call *call)
{
    (void)call;
    return ev_wrap(m, CELL_VIEW, m->modules->value);
}

/* Where modules are looked for: beside the script, and wherever the code has added. */
static const Value *search_folders(Machine *m)
{
    const Value *folders = m->process->cwd;
    FOR_ALTS (script, ev_script_path(m, m->script->source)) {
        Str folder = path_parent(script->text);
        for (Str name = main_name(m); (name = ev_owner(name)).len;)
            folder = path_parent(folder);
        folders = value_join(m->arena, value_text(m->arena, folder), folders);
    }
    const Value *added = ev_any_element(m, ev_library_name(m, ev_role(m, "import-path")));
    folders = value_join(m->arena, folders, value_as_text(m->arena, added));
    added = table_get(m->process->environment, ev_role(m, "import-variable"));
    FOR_EACH (one, m->arena, added ? added : m->none)
        for (Str rest = value_summary(m->arena, one); rest.len;)
            folders = value_join(m->arena, folders, value_text(m->arena, str_cut(&rest, ':')));
    return folders;
}

StrVec py_module_paths(Machine *m, Str name)
{
    Str stem = str_replace_byte(m->arena, name, '.', '/');
    Str cwd = value_summary(m->arena, m->process->cwd);
    const Value *stems = NULL;
    FOR_ALTS (folder, search_folders(m)) {
        Str path = path_resolve(m->arena, cwd, path_join(m->arena, folder->text, stem));
        if (!text_is_unknown(folder->text))
            stems = value_join(m->arena, stems, value_text(m->arena, path));
    }
    StrVec paths = {0};
    FOR_ALTS (path, stems ? stems : m->unknown) {
        PUSH(m->arena, &paths, str_concat(m->arena, path->text, STR("/__init__.py")));
        PUSH(m->arena, &paths, str_concat(m->arena, path->text, STR(".py")));
    }
    return paths;
}

/* NULL unless the name is that of a module whose code we run. */
static const Value *local_module(Machine *m, Str name)
{
    const Value *module = ev_get(m, m->modules, name);
    if (module || str_is(name, "__main__"))
        return module ? module : m->main->value;
    if (!m->analysis->disk && !m->analysis->files)
        return NULL;
    StrVec paths = py_module_paths(m, name);
    for (size_t i = 0; i < paths.count; i += 2) {
        const Value *found = ev_load_module(m, name, paths.items[i]);
        module = value_join(m->arena, module,
                            found ? found : ev_load_module(m, name, paths.items[i + 1]));
    }
    if (module)
        ev_set(m, m->modules, name, module);
    return module;
}

static const Value *load(Machine *m, Str name)
{
    if (!text_is_known(name) || name.len == 0)
        return ev_wrap(m, CELL_UNKNOWN_MODULE, m->unknown);
    const Value *module = NULL;
    for (Str rest = name; rest.len;) {
        Str part = str_cut(&rest, '.');
        budget_spend_bytes(m->budget, name.len);
        module = local_module(m, str_slice(name, 0, (size_t)(part.ptr + part.len - name.ptr)));
    }
    Str canonical = name_canonical(m->analysis, name);
    /* A patch to `os` leaves the same function in `posix` as it was. */
    m->patches->is_exposed |= !str_equal(canonical, name);
    return module ? module : value_name(m->arena, canonical);
}

const Value *py_import(Machine *m, Str name)
{
    ev_record_import(m, name);
    return load(m, name);
}

static void import_everything(Machine *m, const Value *module)
{
    Cell *scope = ev_module_of(m->frame->scope);
    const Cell *local = ev_as_cell(module, CELL_MODULE);
    if (!local) {
        Str name = alt_of(module).kind == ALT_NAME ? alt_of(module).text : UNKNOWN_TEXT;
        PUSH(m->arena, &scope->scope.star_imports, name);
        scope->is_exposed = true;
        return;
    }
    const Items *members = alt_of(ev_members(m, local)).items;
    for (size_t i = 0; i < members->count; i++)
        if (!str_starts(alt_of(members->keys[i]).text, STR("__")))
            ev_set(m, scope, alt_of(members->keys[i]).text, members->items[i]);
    for (size_t i = 0; local != scope && i < local->scope.star_imports.count; i++)
        PUSH(m->arena, &scope->scope.star_imports, local->scope.star_imports.items[i]);
}

Str py_absolute_name(Machine *m, Str name, Str importer, Str path)
{
    if (!str_take(&name, STR(".")))
        return name;
    Str package = str_ends(path, STR("/__init__.py")) ? importer : ev_owner(importer);
    while (str_take(&name, STR(".")))
        package = ev_owner(package);
    return dotted(m, package, name);
}

void py_exec_import_from(Machine *m, Ast *node)
{
    const Cell *importer = ev_module_of(m->frame->scope);
    const Value *path = ev_get(m, importer, STR("__file__"));
    Str from =
        py_absolute_name(m, node->text, importer == m->main ? main_name(m) : importer->name,
                         path && importer != m->main ? value_summary(m->arena, path) : (Str){0});
    const Value *module = from.len ? load(m, from) : NULL;
    for (size_t i = 0; i < node->count; i++) {
        Ast *kid = node->kids[i];
        Str name = (kid->kind == AST_AS ? kid->kids[0] : kid)->text;
        bool is_star = str_is(name, "*");
        Str whole = is_star ? from : dotted(m, from, name);
        ev_record_import(m, whole);
        if (is_star) {
            import_everything(m, module ? module : m->unknown);
            continue;
        }
        const Cell *local = ev_as_cell(module, CELL_MODULE);
        bool may_be_file = !(local && ev_get(m, local, name)) && text_is_known(whole) && whole.len;
        const Value *value = may_be_file ? local_module(m, whole) : NULL;
        if (!value)
            value = module ? ev_attribute(m, module, name) : m->input;
        ev_assign(m, NULL, kid->kind == AST_AS ? kid->kids[1] : kid, value);
    }
}

void py_exec_import(Machine *m, Ast *node)
{
    for (size_t i = 0; i < node->count; i++) {
        Ast *kid = node->kids[i];
        Str name = (kid->kind == AST_AS ? kid->kids[0] : kid)->text;
        const Value *module = py_import(m, name);
        Str top = str_cut(&name, '.');
        if (kid->kind == AST_AS)
            ev_assign(m, NULL, kid->kids[1], module);
        else if (top.len)
            ev_bind(m, top, name.len ? load(m, top) : module);
    }
}

/* The variant gives the outermost package, unless it is asked for names. */
static const Value *import_one(Machine *m, const Value *name, const void *call)
{
    Str rest = alt_of(name).text;
    const Value *module = py_import(m, rest);
    Str top = str_cut(&rest, '.');
    return ev_variant(call) && !ev_argument(call, 3) && rest.len ? py_import(m, top) : module;
}

static const Value *import_named(Machine *m, const Call *call)
{
    return ev_each(m, value_as_text(m->arena, ev_argument(call, 0)), import_one, call);
}

const Value *py_locate(Machine *m, Str name)
{
    Str rest = name;
    Str module = str_cut(&rest, text_has(rest, ':') ? ':' : '.');
    const Value *value = py_import(m, module);
    while (rest.len) {
        Str part = str_cut(&rest, '.');
        const Cell *package = ev_as_cell(value, CELL_MODULE);
        const Value *inner = package && !ev_get(m, package, part)
                                 ? local_module(m, dotted(m, package->name, part))
                                 : NULL;
        value = inner ? inner : ev_attribute(m, value, part);
    }
    return value;
}

static const Value *locate(Machine *m, const Call *call)
{
    Str name;
    return value_known_text(call->args.self, &name) ? py_locate(m, name)
                                                    : ev_wrap(m, CELL_ESCAPE, call->args.self);
}

static const Value *reload(Machine *m, const Call *call)
{
    m->patches->is_exposed = true;
    return ev_argument(call, 0);
}

const NamedNative py_import_natives[] = {
    {STR_INIT("modules"), loaded_modules},
    {STR_INIT("import"), import_named, NATIVE_NEEDS_ARGUMENT},
    {STR_INIT("import-top"), import_named, NATIVE_NEEDS_ARGUMENT, true},
    {STR_INIT("locate"), locate, NATIVE_OF_ANY},
    {STR_INIT("reload"), reload},
    {{0}},
};
