/* Code that runs within the present shell: `eval`, `source`, traps and aliases. */
#include "lang/bash/run/run.h"

ShProgram parse_as_dash(Analysis *analysis, Str text)
{
    ShProgram program = bash_parse(analysis->arena, analysis->budget, text, SH_DIALECT_DASH);
    program.gaps.count = 0;
    return program;
}

static ShellOutcome run_nested(Shell *shell, Site site, const Script *script)
{
    if (!nesting_enter(shell->analysis, &shell->process, site))
        return outcome_of(shell, TRUTH_MAYBE);
    const Script *outer = shell->script;
    shell->script = script;
    Str text = script->source->text;
    ShProgram program = bash_parse(shell->arena, shell->budget, text, shell->dialect);
    report_syntax_gaps(shell, &program);
    shell->state.modes |= program.has_always ? MODE_UNFOLLOWED : 0;
    /* Nested code can read differently in dash although the script around it does not. */
    bool differs = may_be_dash(shell) && shell->dialect == SH_DIALECT_BASH && program.dash_differs;
    ShellWays ways = ways_begin(shell, 1 + differs);
    ways_add(shell, &ways, run_node(shell, program.root));
    if (differs)
        ways_add(shell, &ways, run_node(shell, parse_as_dash(shell->analysis, text).root));
    shell->script = outer;
    nesting_leave(shell->analysis);
    bool exact = !program.gaps.count && text_is_known(text);
    return outcome_loosened(shell, ways_end(shell, &ways), exact ? REACH_NONE : REACH_UNLIKELY);
}

ShellOutcome run_scripts(Shell *shell, Site site, Scripts scripts, bool partial)
{
    ShellWays ways = ways_begin(shell, scripts.count + partial);
    for (size_t i = 0; i < scripts.count; i++)
        ways_add(shell, &ways, run_nested(shell, site, &scripts.items[i]));
    if (partial) {
        variables_doubt(shell);
        ways_add(shell, &ways, outcome_of(shell, TRUTH_MAYBE));
    }
    return ways_end(shell, &ways);
}

ShellOutcome run_code(Shell *shell, Site site, Str via, const Value *code)
{
    Process *process = shell_process(shell);
    process->via = via;
    Scripts scripts =
        nested_code(shell->analysis, process, site, LANG_BASH, shell_export(shell, code));
    return run_scripts(shell, site, scripts, scripts.count < code->count);
}
