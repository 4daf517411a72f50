/* The entry point: parsing a script, and setting up or resuming the machine that runs it. */
#include "lang/python/python.h"

#include "lang/python/interpret.h"
#include "value/path.h"

static const Value *run_text(Machine *m, Cell *scope, Unit unit)
{
    PyProgram program = python_parse(m->arena, m->budget, unit.source->text);
    for (size_t i = 0; i < program.gaps.count; i++)
        emit_gap(m->analysis, m->process, (Site){unit.source, program.gaps.items[i].span}, "syntax",
                 str_of(program.gaps.items[i].cause));
    m->work_allowed += program.tokens * LIMIT_EVAL_WORK_PER_TOKEN;

    Frame frame = {m->frame, arena_copy(m->arena, &unit, sizeof unit), scope};
    frame.depth = m->frame->depth;
    frame.disk_depth = m->frame->disk_depth;
    m->frame = &frame;
    bool live = m->live;
    const Value *result = m->none;
    PyNode *body = program.body;
    if (body->kind == PY_BLOCK && body->count == 1 && body->kids[0]->kind < PY_BLOCK &&
        body->kids[0]->kind != PY_HOLE)
        result = py_eval(m, body->kids[0]);
    else
        py_exec(m, body);
    if (!m->live)
        py_resume(m, frame.exits[EXIT_RAISE]);
    m->live = live;
    m->frame = frame.caller;
    return result;
}

/* Python honours a coding cookie in a file but not in `-c`, so both readings are judged. */
const Value *py_run_script(Machine *m, const Script *script, Cell *scope, Unit unit)
{
    unit.source = script->source;
    unit.taint = script->taint;
    Site cookie = {script->source};
    Str decoded;
    PyCoding coding = python_decode(m->arena, script->source->text, &cookie.span, &decoded);
    if (coding == CODING_UNKNOWN)
        emit_gap(m->analysis, m->process, cookie, "syntax",
                 STR("this encoding may change what the code means"));
    if (coding != CODING_DECODED)
        return run_text(m, scope, unit);

    State before = py_save(m);
    const Value *result = run_text(m, scope, unit);
    State raw = py_save(m);
    py_restore(m, before);
    Source source = {decoded, script->source->file, cookie};
    unit.source = arena_copy(m->arena, &source, sizeof source);
    result = value_join(m->arena, result, run_text(m, scope, unit));
    py_resume(m, raw);
    return result;
}

/* Code that is not in a file yet will be saved under some name in the current directory. */
const Value *py_script_path(Machine *m, const Source *source)
{
    static const char unnamed[] = {HOLE_TEMP, '.', 'p', 'y'};
    Str file = source->file.len ? source->file : (Str){unnamed, sizeof unnamed};
    const Value *cwd = m->process->cwd, *path = NULL;
    for (size_t i = 0; i < cwd->count; i++)
        path = value_join(m->arena, path,
                          value_text(m->arena, path_resolve(m->arena, cwd->alts[i].text, file)));
    return path;
}

static Machine *new_machine(Analysis *analysis)
{
    Machine *m = NEW(analysis->arena, Machine);
    m->arena = m->store.arena = analysis->arena;
    m->none = value_none(m->arena);
    m->number = value_hole(m->arena, HOLE_NUMBER, (Taint){0});
    m->input = value_hole(m->arena, HOLE_INPUT, (Taint){0});
    m->unknown = value_hole(m->arena, HOLE_OUTPUT, (Taint){0});
    m->nothing = value_hole(m->arena, HOLE_TEMP, (Taint){0});
    m->main = py_cell(m, CELL_MODULE);
    m->main->name = STR("__main__");
    m->modules = py_cell(m, CELL_MODULE);
    m->patches = py_cell(m, CELL_MODULE);
    return m;
}

/* Keeps what a notebook keeps between cells. The last one may have ended in a jump. */
static void reset(Machine *m, Analysis *analysis, Process *process, const Script *script)
{
    *m = (Machine){
        .analysis = analysis,
        .arena = analysis->arena,
        .budget = analysis->budget,
        .process = process,
        .script = script,
        .store = m->store,
        .cells = m->cells,
        .walks = m->walks,
        .live = true,
        .main = m->main,
        .modules = m->modules,
        .patches = m->patches,
        .implied = m->implied,
        .writes = m->writes,
        .escapes = m->escapes + 1,
        .work_allowed = LIMIT_EVAL_WORK,
        .first_byte = analysis->arena->used,
        .none = m->none,
        .number = m->number,
        .input = m->input,
        .unknown = m->unknown,
        .nothing = m->nothing,
    };
    m->store.arena = analysis->arena;
    m->store.budget = analysis->budget;
}

const Value *python_interpret(Analysis *analysis, Process *process, const Script *script)
{
    Machine *m = script->memory && *script->memory ? *script->memory : new_machine(analysis);
    if (script->memory)
        *script->memory = m;
    reset(m, analysis, process, script);
    Language outer = process->from;
    process->from = LANG_PYTHON;

    Unit unit = {script->source, script->taint};
    Frame top = {NULL, &unit, m->main};
    m->frame = &top;
    py_set(m, m->main, STR("__name__"), value_text(m->arena, m->main->name));
    py_set(m, m->main, STR("__file__"), py_script_path(m, script->source));
    py_run_script(m, script, m->main, unit);
    py_finish(m);

    process->from = outer;
    m->frame = NULL;
    if (m->output.count == 0)
        return m->unknown;
    return value_join_texts(m->arena, m->output.items, m->output.count, STR(""));
}

bool python_is_valid(Arena *arena, Budget *budget, Str text)
{
    return python_parses(arena, budget, text);
}
