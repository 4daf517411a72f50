/* The project's own modules, and those that the code wrote, which are run when imported. */
#include "eval/eval.h"
#include "model/files.h"
#include "model/nested.h"

void ev_record_import(Machine *m, Str name)
{
    if (ev_is_muted(m))
        return;
    Effect *effect = emit(m->analysis, m->process, m->site, EFFECT_IMPORT);
    effect->name = name;
    effect->via = STR("import");
}

const Value *ev_run_module(Machine *m, Str name, Str path)
{
    Analysis *analysis = m->analysis;
    bool from_disk = !table_get(analysis->files, path);
    Cell *module = ev_cell(m, CELL_MODULE);
    module->name = name;
    ev_set(m, m->modules, name, module->value);
    const Value *file = value_text(m->arena, path);
    m->semantics->open_module(m, module, file);
    Scripts scripts = nested_file(analysis, m->process, m->site, m->script->language, file);
    for (size_t i = 0; i < scripts.count && nesting_enter(analysis, m->process, m->site); i++) {
        m->module_bytes += from_disk ? scripts.items[i].source->text.len : 0;
        const Script *script = &scripts.items[i];
        ev_run_script(m, (Unit){script->source, script->taint, .from_disk = from_disk}, module);
        nesting_leave(analysis);
    }
    return module->value;
}

const Value *ev_load_module(Machine *m, Str name, Str path)
{
    bool from_disk = !table_get(m->analysis->files, path);
    if (ev_is_muted(m) || (from_disk && m->process->remote))
        return NULL;
    size_t allowed =
        m->frame->unit->from_disk ? LIMIT_EVAL_INDIRECT_BYTES : LIMIT_EVAL_MODULE_BYTES;
    if (!from_disk || (m->module_bytes < allowed && m->analysis->nesting < LIMIT_EVAL_MODULE_DEPTH))
        return files_load(m->analysis, path) ? ev_run_module(m, name, path) : NULL;
    ev_skim_import(m, name, path);
    return ev_get(m, m->modules, name);
}
