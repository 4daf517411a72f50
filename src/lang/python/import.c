/* Imports. A module that lies beside the script is run; any other is a library, known by name. */
#include "lang/python/interpret.h"
#include "model/files.h"
#include "model/nested.h"
#include "value/path.h"

static Str dotted(Machine *m, Str package, Str name)
{
    return package.len && name.len
               ? str_concat(m->arena, str_concat(m->arena, package, STR(".")), name)
           : package.len ? package
                         : name;
}

static Str package_of(Str name)
{
    size_t dot = str_find_last_byte(name, '.');
    return str_slice(name, 0, dot == NOT_FOUND ? 0 : dot);
}

static const Value *make_argv(Machine *m)
{
    const Script *script = m->script;
    Values argv = {0};
    PUSH(m->arena, &argv, py_script_path(m, script->source));
    for (size_t i = 0; i < script->arguments.count; i++)
        PUSH(m->arena, &argv, script->arguments.items[i]);
    return py_list(m, argv, script->arguments_known ? NULL : m->input);
}

const Value *py_system_attribute(Machine *m, Str name)
{
    if (str_is(name, "sys.modules"))
        return py_wrap(m, CELL_VIEW, m->modules->value);
    if (!str_is(name, "sys.argv") && !str_is(name, "sys.path"))
        return NULL;
    const Value *value = py_get(m, m->patches, name);
    if (!value) {
        value = str_is(name, "sys.argv") ? make_argv(m) : py_list(m, (Values){0}, m->unknown);
        py_set(m, m->patches, name, value);
    }
    return value;
}

/* Where modules are looked for: beside the script, and wherever the code has added. */
static const Value *search_folders(Machine *m, Site site)
{
    const Value *script = py_script_path(m, m->script->source), *folders = m->process->cwd;
    for (size_t i = 0; i < script->count; i++)
        folders =
            value_join(m->arena, value_text(m->arena, path_parent(script->alts[i].text)), folders);
    const Value *added = py_get(m, m->patches, STR("sys.path"));
    if (added)
        folders =
            value_join(m->arena, folders, value_as_text(m->arena, py_any_element(m, site, added)));
    added = table_get(m->process->environment, STR("PYTHONPATH"));
    for (size_t i = 0; added && i < added->count && added->alts[i].kind == ALT_TEXT; i++)
        for (Str rest = added->alts[i].text; rest.len;)
            folders = value_join(m->arena, folders, value_text(m->arena, str_cut(&rest, ':')));
    return folders;
}

typedef struct {
    Str path;
    const Value *code;
    bool is_package, from_disk;
} Found;

static Found find_module(Machine *m, Site site, Str name)
{
    Analysis *analysis = m->analysis;
    bool use_disk = analysis->disk.read && !m->process->remote &&
                    m->module_bytes < (m->frame->unit->from_disk ? LIMIT_EVAL_INDIRECT_BYTES
                                                                 : LIMIT_EVAL_MODULE_BYTES);
    if (!use_disk && !analysis->files)
        return (Found){0};
    Str stem = str_replace_byte(m->arena, name, '.', '/');
    const Value *folders = search_folders(m, site);
    for (size_t i = 0; i < folders->count * 2; i++) {
        Str folder = folders->alts[i / 2].text;
        if (text_is_unknown(folder))
            continue;
        Str file = str_concat(m->arena, stem, i % 2 ? STR("/__init__.py") : STR(".py"));
        Str path = path_resolve(m->arena, m->process->cwd->alts[0].text,
                                path_join(m->arena, folder, file));
        bool is_written = table_get(analysis->files, path) != NULL;
        const Value *code = is_written || use_disk ? files_load(analysis, path) : NULL;
        if (code)
            return (Found){path, code, i % 2, !is_written};
    }
    return (Found){0};
}

static const Value *run_module(Machine *m, Site site, Str name, const Found *found)
{
    Cell *module = py_cell(m, CELL_MODULE);
    module->name = name;
    py_set(m, m->modules, name, module->value);
    py_set(m, module, STR("__name__"), value_text(m->arena, name));
    py_set(m, module, STR("__file__"), value_text(m->arena, found->path));
    Scripts scripts =
        nested_file(m->analysis, m->process, site, LANG_PYTHON, value_text(m->arena, found->path));
    Unit unit = {.package = found->is_package ? name : package_of(name), found->from_disk};
    for (size_t i = 0; i < scripts.count && nesting_enter(m->analysis, m->process, site); i++) {
        m->module_bytes += found->from_disk ? scripts.items[i].source->text.len : 0;
        py_run_script(m, &scripts.items[i], module, unit);
        nesting_leave(m->analysis);
    }
    return module->value;
}

/* NULL unless the name is that of a module whose code we can see. */
static const Value *local_module(Machine *m, Site site, Str name)
{
    const Value *module = py_get(m, m->modules, name);
    if (module || str_is(name, "__main__"))
        return module ? module : m->main->value;
    Found found = find_module(m, site, name);
    /* Modules that import each other in a long chain are libraries from some point on. */
    if (!found.code || (found.from_disk && m->analysis->nesting >= LIMIT_EVAL_MODULE_DEPTH))
        return NULL;
    return run_module(m, site, name, &found);
}

static const Value *load(Machine *m, Site site, Str name)
{
    if (!text_is_known(name) || name.len == 0)
        return py_wrap(m, CELL_UNKNOWN_MODULE, m->unknown);
    const Value *module = NULL;
    for (size_t end = 1; end <= name.len; end++) {
        if (end == name.len || name.ptr[end] == '.') {
            budget_spend_bytes(m->budget, end);
            module = local_module(m, site, str_slice(name, 0, end));
        }
    }
    return module ? module : value_name(m->arena, name_canonical(m->analysis, name));
}

static void record(Machine *m, Site site, Str name)
{
    Effect *effect = emit(m->analysis, m->process, site, EFFECT_IMPORT);
    effect->name = name;
    effect->via = STR("import");
}

const Value *py_import(Machine *m, Site site, Str name)
{
    record(m, site, name);
    return load(m, site, name);
}

static void import_everything(Machine *m, const Value *module)
{
    Cell *scope = py_module_of(m->frame->scope);
    const Cell *local = py_as_cell(module, CELL_MODULE);
    if (!local) {
        Str name =
            module->alts[0].kind == ALT_NAME ? module->alts[0].text : m->unknown->alts[0].text;
        PUSH(m->arena, &scope->scope.star_imports, name);
        return;
    }
    const Items *members = py_members(m, local);
    for (size_t i = 0; i < members->count; i++)
        if (!str_starts(members->keys[i]->alts[0].text, STR("__")))
            py_set(m, scope, members->keys[i]->alts[0].text, members->items[i]);
    for (size_t i = 0; local != scope && i < local->scope.star_imports.count; i++)
        PUSH(m->arena, &scope->scope.star_imports, local->scope.star_imports.items[i]);
}

static Str absolute_name(Machine *m, Str name)
{
    Str package = m->frame->unit->package;
    if (!str_take(&name, STR(".")))
        return name;
    while (str_take(&name, STR(".")))
        package = package_of(package);
    return dotted(m, package, name);
}

static void exec_import_from(Machine *m, PyNode *node)
{
    Site site = py_site(m, node);
    Str from = absolute_name(m, node->text);
    const Value *module = from.len ? load(m, site, from) : NULL;
    for (size_t i = 0; i < node->count; i++) {
        PyNode *kid = node->kids[i];
        Str name = python_dotted_name(m->arena, kid->kind == PY_AS ? kid->kids[0] : kid);
        bool is_star = str_is(name, "*");
        Str whole = is_star ? from : dotted(m, from, name);
        record(m, site, whole);
        if (is_star) {
            import_everything(m, module ? module : m->unknown);
            continue;
        }
        const Cell *local = py_as_cell(module, CELL_MODULE);
        bool may_be_file = !(local && py_get(m, local, name)) && text_is_known(whole) && whole.len;
        const Value *value = may_be_file ? local_module(m, site, whole) : NULL;
        if (!value)
            value = module ? py_attribute(m, site, module, name) : m->input;
        py_assign(m, kid->kind == PY_AS ? kid->kids[1] : kid, value);
    }
}

void py_exec_import(Machine *m, PyNode *node)
{
    Site site = py_site(m, node);
    if (node->kind == PY_IMPORT_FROM) {
        exec_import_from(m, node);
        return;
    }
    for (size_t i = 0; i < node->count; i++) {
        PyNode *kid = node->kids[i];
        Str name = python_dotted_name(m->arena, kid->kind == PY_AS ? kid->kids[0] : kid);
        const Value *module = py_import(m, site, name);
        Str top = str_cut(&name, '.');
        if (kid->kind == PY_AS)
            py_assign(m, kid->kids[1], module);
        else if (top.len)
            py_bind(m, m->frame->scope, top, name.len ? load(m, site, top) : module);
    }
}
