/* `require`, `import` and `export`. The project's own files are run; any other module is a library,
 * known by name. Both kinds of module keep their exports in `module.exports`. */
#include "lang/javascript/interpret.h"
#include "model/apply.h"
#include "model/files.h"
#include "model/nested.h"
#include "policy/tables.h"
#include "value/path.h"

void js_open_module(Machine *m, Cell *module, const Value *path)
{
    const Value *folder = ev_folder_of(m, path), *exports = ev_dict(m, &(Entries){0});
    Entries record = {.rest = m->unknown}, meta = {.rest = m->unknown};
    ev_add_named(m, &record, STR("exports"), exports);
    ev_add_named(m, &record, STR("require"), ev_implied(m, STR("require")));
    ev_add_named(m, &meta, STR("url"), ev_enclosed(m, STR("file://"), path, STR("")));
    ev_add_named(m, &meta, STR("filename"), path);
    ev_add_named(m, &meta, STR("path"), path);
    ev_add_named(m, &meta, STR("dirname"), folder);
    ev_add_named(m, &meta, STR("dir"), folder);
    ev_add_named(m, &meta, STR("env"), value_name(m->arena, ev_owner(m->getenv)));
    const Value *whole = ev_dict(m, &record);
    ev_set(m, module, STR("module"), whole);
    ev_set(m, module, STR("<module>"), whole);
    ev_set(m, module, STR("exports"), exports);
    ev_set(m, module, STR(JS_EXPORTS), exports);
    ev_set(m, module, STR(JS_META), ev_dict(m, &meta));
    ev_set(m, module, STR("__filename"), path);
    ev_set(m, module, STR("__dirname"), folder);
    ev_set(m, module, STR("<folder>"), folder);
    /* Inline code has no script's name in its command line. */
    bool is_inline = m->script->name && !m->script->source->file.len;
    ev_keep_arguments(m, STR("command-line"), value_text(m->arena, ev_role(m, "program")),
                      is_inline ? NULL : path);
    ev_keep_arguments(m, STR("script-arguments"), NULL, NULL);
}

bool js_is_foreign(const Analysis *analysis, Str path, Str text)
{
    if (!path.len || table_get(analysis->files, path))
        return false;
    if (text_has(text, HOLE_LOST) /* too large to read */ ||
        policy_list_has(analysis->policy, analysis->arena, STR("package-files"), path))
        return true;
    enum { SMALL = 8 * KIB, LONG_LINE = 400 };
    size_t lines = 1;
    for (size_t i = 0; text.len > SMALL && i < text.len; i++)
        lines += text.ptr[i] == '\n';
    const List *marks = policy_list(analysis->policy, STR("bundle-marks"));
    for (size_t i = 0; text.len > SMALL && marks && i < marks->patterns.count; i++)
        if (str_contains(text, marks->patterns.items[i].text))
            return true;
    return text.len > SMALL && text.len / lines > LONG_LINE;
}

static const Value *load_json(Machine *m, Str path)
{
    const Value *read = files_read(m->analysis, m->process, m->site, value_text(m->arena, path), 0);
    const Value *text = value_tainted(m->arena, files_load(m->analysis, path), read->taint);
    const Value *data = ev_call_native(m, STR("parse-json"), ev_args(m, text, NULL));
    return data ? data : read;
}

static const Value *load_file(Machine *m, Str path, const Value *contents)
{
    const Value *loaded = ev_get(m, m->modules, path);
    if (!loaded && str_ends(path, STR(".json"))) {
        loaded = load_json(m, path);
        ev_set(m, m->modules, path, loaded);
    } else if (!loaded && !str_ends(path, STR(".node")) &&
               !js_is_foreign(m->analysis, path, value_summary(m->arena, contents))) {
        loaded = ev_load_module(m, path, path);
    }
    const Cell *module = loaded ? ev_as_cell(loaded, CELL_MODULE) : NULL;
    const Value *record = module ? ev_get(m, module, STR("<module>")) : NULL;
    return record ? ev_attribute(m, record, STR("exports")) : loaded ? loaded : m->unknown;
}

/* NULL if we can see no such file. TypeScript names a module by what it will be compiled to. */
static const Value *load_path(Machine *m, Str path)
{
    Str extension = ev_last_name(path);
    bool is_asset = ev_in_list(m, STR("imported-assets"), extension);
    bool is_compiled = str_among(extension, "js mjs cjs");
    Str endings = is_compiled
                      ? STR(" ts tsx")
                      : STR(" .js .ts .json .mjs .cjs .tsx .jsx /index.js /index.ts /index.tsx");
    while (endings.len && !is_asset) {
        Str ending = str_cut(&endings, ' ');
        Str file = str_concat(
            m->arena, str_slice(path, 0, path.len - (is_compiled && ending.len ? 2 : 0)), ending);
        const Value *contents = files_load(m->analysis, file);
        bool is_folder = contents && ev_is_hole(contents) && !ev_is_telling(contents);
        if (contents && !is_folder)
            return load_file(m, file, contents);
    }
    return NULL;
}

static const Value *load_local(Machine *m, Str specifier)
{
    if (ev_is_muted(m) || (!m->analysis->disk && !m->analysis->files))
        return m->unknown;
    const Value *folders = ev_get(m, ev_module_of(m->frame->scope), STR("<folder>")), *found = NULL;
    FOR_ALTS (folder, folders ? folders : m->process->cwd)
        found = value_join(m->arena, found,
                           load_path(m, path_resolve(m->arena, folder->text, specifier)));
    return found ? found : m->unknown;
}

/* `fs/promises` is `node:fs.promises`, and `npm:zx@8/core` is `npm:zx.core`. */
static Str library_name(Machine *m, Str specifier)
{
    bool is_builtin = str_take(&specifier, STR("node:"));
    str_take(&specifier, STR("npm:"));
    str_take(&specifier, STR("jsr:"));
    Buf name = {m->arena};
    for (Str rest = specifier; rest.len;) {
        Str part = str_cut(&rest, '/');
        if (name.len == 0)
            buf_text(&name,
                     is_builtin || ev_in_list(m, STR("node-modules"), part) ? "node:" : "npm:");
        else
            buf_byte(&name, '.');
        size_t version = str_find_last_byte(part, '@');
        buf_add(&name, str_slice(part, 0, version ? version : part.len));
    }
    return name_canonical(m->analysis, buf_str(&name));
}

const Value *js_import(Machine *m, Str specifier)
{
    if (str_starts(specifier, STR("data:")))
        return ev_unresolved(m, STR("import"), (Taint){0});
    Str shown = specifier;
    str_take(&shown, STR("node:"));
    ev_record_import(m, shown);
    str_take(&specifier, STR("file://"));
    /* By convention these are a project's names for its own folders. */
    if (str_among(str_slice(specifier, 0, 2), "@/ ~/") || str_at(specifier, 0) == '#')
        return m->unknown;
    bool is_local = text_has(STR("./"), str_at(specifier, 0));
    if (!text_is_known(specifier) || !specifier.len)
        return is_local ? m->unknown : ev_wrap(m, CELL_UNKNOWN_MODULE, m->unknown);
    if (ev_in_list(m, STR("modules-of-globals"), specifier))
        PUSH(m->arena, &m->main->scope.star_imports, library_name(m, str_cut(&shown, '/')));
    return is_local ? load_local(m, specifier) : value_name(m->arena, library_name(m, specifier));
}

static const Value *import_one(Machine *m, const Value *specifier)
{
    return js_import(m, alt_of(specifier).text);
}

static const Value *require(Machine *m, const Call *call)
{
    return ev_convert(m, ev_text(m, js_argument(m, call, 0)), import_one);
}

const Value *js_eval_import(Machine *m, Ast *node)
{
    Call call = ev_eval_arguments(m, node, 0);
    const Value *module = require(m, &call);
    if (!node->text.len)
        return module;
    if (!str_is(node->text, "default"))
        return ev_assumed(m, ev_attribute(m, module, node->text));
    /* Without one of its own, the default export is the whole module. */
    const Value *own =
        ev_holds(m, module, ALT_DICT) ? ev_attribute(m, module, node->text) : m->none;
    return value_is(own, ALT_NONE) ? module
           : ev_is_hole(own)       ? value_join(m->arena, own, module)
                                   : own;
}

/* An export is a copy, and so never sure: its variable may change later. */
const Value *js_eval_export(Machine *m, Ast *node)
{
    const Value *value = ev_assumed(m, ev_eval(m, node->kids[0]));
    const Value *exports = ev_lookup(m, STR(JS_EXPORTS));
    if (str_is(node->text, "=")) {
        ev_set_attribute(m, ev_lookup(m, STR("<module>")), STR("exports"), value);
    } else if (str_is(node->text, "*")) {
        ev_native(m, STR("update"), exports, value);
    } else if (node->text.len) {
        ev_set_attribute(m, exports, node->text, value);
    }
    return m->none;
}

const NamedNative js_module_natives[] = {
    {STR_INIT("require"), require, NATIVE_IS_EXACT},
    {{0}},
};
