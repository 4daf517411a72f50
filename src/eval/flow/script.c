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
        !(text_is_known(text) && (!text_is_ascii(text) || ev_has_acting_word(m, text))))
        return;
    for (size_t i = 0; i < program->gaps.count; i++)
        emit_gap(m->analysis, m->process, (Site){unit->source, program->gaps.items[i].span},
                 "syntax", str_of(program->gaps.items[i].cause));
}

static const Value *run_text(Machine *m, Cell *scope, Unit unit)
{
    AstProgram program = m->semantics->parse(m->arena, m->budget, unit.source->text);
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
        if (i + 1 == body->count && node->kind < AST_ASSIGN && node->kind != AST_HOLE)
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

const Value *ev_run_script(Machine *m, const Script *script, Cell *scope, bool from_disk)
{
    Unit unit = {script->source, script->taint, .from_disk = from_disk};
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

static Machine *new_machine(Analysis *analysis)
{
    Machine *m = NEW(analysis->arena, Machine);
    m->arena = m->store.arena = analysis->arena;
    m->none = value_none(m->arena);
    m->number = value_hole(m->arena, HOLE_NUMBER, (Taint){0});
    m->input = value_hole(m->arena, HOLE_INPUT, (Taint){0});
    m->unknown = value_hole(m->arena, HOLE_OUTPUT, (Taint){0});
    m->nothing = value_hole(m->arena, HOLE_TEMP, (Taint){0});
    m->main = ev_cell(m, CELL_MODULE);

    m->modules = ev_cell(m, CELL_MODULE);
    m->patches = ev_cell(m, CELL_MODULE);
    m->own = ev_cell(m, CELL_MODULE);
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
        .reach = REACH_LIVE,
        .is_outermost = analysis->nesting == 0,
        .main = m->main,
        .modules = m->modules,
        .patches = m->patches,
        .own = m->own,

        .seen = {analysis->arena, analysis->budget},
        .implied = m->implied,
        .unstable = m->unstable,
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

static void run_main(Machine *m, void *context)
{
    (void)context;
    ev_run_script(m, m->script, m->main, false);
}

const Value *ev_interpret(const Semantics *semantics, Analysis *analysis, Process *process,
                          const Script *script)
{
    Machine *m = script->memory && *script->memory ? *script->memory : new_machine(analysis);
    if (script->memory)
        *script->memory = m;
    reset(m, analysis, process, script);
    m->semantics = semantics;

    Unit unit = {script->source, script->taint};
    Activation top = {NULL, &unit, m->main, m->main};
    m->frame = &top;
    semantics->open_module(m, m->main, ev_script_path(m, script->source));
    ev_guard(m, run_main, NULL, NULL, script->may_stop ? SWALLOWS_ANY : SWALLOWS_NOTHING);
    ev_finish(m);

    m->frame = NULL;
    if (m->output.count == 0)
        return m->unknown;
    const Value *output = value_join_texts(m->arena, m->output.items, m->output.count, STR(""));
    return value_with_taint(m->arena, output, (Taint){ev_real_taint(output), output->taint.host});
}
