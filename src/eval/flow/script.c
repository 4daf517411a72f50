/* Setting up or resuming the machine, and running a whole text on it. */
#include "eval/eval.h"
#include "value/path.h"

/* A text that the code passes to `eval` and that does not parse is refused as a whole. So it is a
 * gap only if it names something that acts, in case it is our parser that is wrong. */
static void report_gaps(Machine *m, const AstProgram *program, const Unit *unit)
{
    Str text = unit->source->text;
    bool is_evaluated = program->gaps.count && !unit->source->file.len &&
                        ev_in_list(m, STR("parsing-evaluators"), m->process->via);
    if (is_evaluated && !text_is_known(text))
        ev_unresolved(m, (Str){0}, unit->taint);
    if (is_evaluated &&
        (!text_is_known(text) || (text_is_ascii(text) && !ev_has_acting_word(m, text))))
        return;
    for (size_t i = 0; i < program->gaps.count; i++)
        emit_gap(m->analysis, m->process, (Site){unit->source, program->gaps.items[i].span},
                 "syntax", str_of(program->gaps.items[i].cause));
}

static const Value *run_text(Machine *m, Cell *scope, Unit unit)
{
    AstProgram program = m->semantics->parse(m, unit.source);
    report_gaps(m, &program, &unit);
    m->work_allowed += program.tokens * LIMIT_EVAL_WORK_PER_TOKEN;
    unit.has_coroutines = program.has_coroutines;

    Activation frame = {m->frame, arena_copy(m->arena, &unit, sizeof unit), scope, scope};
    frame.depth = m->frame->depth;
    frame.disk_depth = m->frame->disk_depth;
    m->frame = &frame;
    Liveness reach = m->reach;
    const Value *result = m->none;
    const Ast *body = program.body;
    for (size_t i = 0; i < body->count; i++) {
        Ast *node = body->kids[i];
        bool is_expression = node->kind == AST_FUNCTION ? !node->text.len : node->kind < AST_ASSIGN;
        if (i + 1 == body->count && is_expression && node->kind != AST_HOLE)
            result = ev_eval(m, node);
        else
            ev_exec(m, node);
    }
    ev_resume(m, frame.exits[EXIT_RETURN]);
    if (m->reach != REACH_LIVE)
        ev_resume(m, frame.exits[EXIT_RAISE]);
    m->reach = reach;
    m->frame = frame.caller;
    return result;
}

const Value *ev_run_script(Machine *m, Unit unit, Cell *scope)
{
    const Source *other = m->semantics->reread ? m->semantics->reread(m, unit.source) : NULL;
    if (!other)
        return run_text(m, scope, unit);

    RunState before = ev_save(m);
    const Value *result = run_text(m, scope, unit);
    RunState first = ev_save(m);
    ev_restore(m, before);
    unit.source = other;
    result = value_join(m->arena, result, run_text(m, scope, unit));
    ev_resume(m, first);
    return result;
}

/* Code that is not in a file yet will be saved under some name in the current directory. */
const Value *ev_script_path(Machine *m, const Source *source)
{
    Str file = source->file.len ? source->file
                                : ev_qualify(m, text_of_mark(HOLE_TEMP),
                                             language_extension(m->script->language));
    const Value *path = NULL;
    FOR_ALTS (cwd, m->process->cwd)
        path = value_join(m->arena, path,
                          value_text(m->arena, path_resolve(m->arena, cwd->text, file)));
    return ev_assumed(m, path);
}

const Value *ev_folder_of(Machine *m, const Value *path)
{
    const Value *folder = NULL;
    FOR_EACH (one, m->arena, path)
        folder = value_join(m->arena, folder,
                            value_text_like(m->arena, one, path_parent(alt_of(one).text)));
    return folder;
}

void ev_keep_arguments(Machine *m, Str name, const Value *first, const Value *second)
{
    if (ev_get(m, m->own, name))
        return;
    Values words = ev_args(m, first, second)->args.positional;
    for (size_t i = 0; i < words.count; i++)
        words.items[i] = value_with_taint(m->arena, words.items[i], (Taint){0});
    for (size_t i = 0; i < m->script->arguments.count; i++)
        PUSH(m->arena, &words, m->script->arguments.items[i]);
    ev_set(m, m->own, name, ev_list(m, words, m->script->arguments_known ? NULL : m->input));
}

static void set_up(Machine *m)
{
    m->none = value_none(m->arena);
    m->number = value_hole(m->arena, HOLE_NUMBER, (Taint){0});
    m->input = value_hole(m->arena, HOLE_INPUT, (Taint){0});
    m->unknown = value_hole(m->arena, HOLE_OUTPUT, (Taint){0});
    m->nothing = value_hole(m->arena, HOLE_TEMP, (Taint){0});
    m->main = ev_cell(m, CELL_MODULE);
    m->modules = ev_cell(m, CELL_MODULE);
    m->patches = ev_cell(m, CELL_MODULE);
    m->own = ev_cell(m, CELL_MODULE);
    m->types[ALT_TEXT] = ev_role(m, "text-type");
    m->types[ALT_LIST] = ev_role(m, "list-type");
    m->types[ALT_DICT] = ev_role(m, "dict-type");
    m->any_type = ev_role(m, "any-type");
    m->path_type = ev_role(m, "path-type");
    m->getenv = ev_role(m, "getenv");
    m->globals = ev_role(m, "globals");
}

/* Keeps what a notebook keeps between cells. The last one may have ended in a jump. */
static void reset(Machine *m, Analysis *analysis, Process *process, const Script *script)
{
    size_t kept = offsetof(Machine, semantics);
    memset((char *)m + kept, 0, sizeof *m - kept);
    m->analysis = analysis;
    m->arena = m->store.arena = m->seen.arena = analysis->arena;
    m->budget = m->store.budget = m->seen.budget = analysis->budget;
    m->process = process;
    m->script = script;
    m->reach = REACH_LIVE;
    m->is_outermost = analysis->nesting == 0;
    m->escapes++;
    m->work_allowed = LIMIT_EVAL_WORK;
    m->first_byte = analysis->arena->used;
}

static void run_main(Machine *m, void *unit)
{
    ev_run_script(m, *(Unit *)unit, m->main);
}

const Value *ev_interpret(const Semantics *semantics, Analysis *analysis, Process *process,
                          const Script *script)
{
    Machine *m =
        script->memory && *script->memory ? *script->memory : NEW(analysis->arena, Machine);
    reset(m, analysis, process, script);
    m->semantics = semantics;
    if (!m->main)
        set_up(m);
    if (script->memory)
        *script->memory = m;

    Unit unit = {script->source, script->taint};
    Activation top = {NULL, &unit, m->main, m->main};
    m->frame = &top;
    semantics->open_module(m, m->main, ev_script_path(m, script->source));
    ev_guard(m, run_main, NULL, &unit, script->may_stop ? SWALLOWS_ANY : SWALLOWS_NOTHING);
    ev_finish(m);

    m->frame = NULL;
    if (m->output.count == 0)
        return m->unknown;
    const Value *output = value_join_texts(m->arena, m->output.items, m->output.count, STR(""));
    return value_with_taint(m->arena, output, (Taint){ev_real_taint(output), output->taint.host});
}
